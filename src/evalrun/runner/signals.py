"""Ends a run on Ctrl-C, and on the signals with which CI and a closed terminal end it."""

import asyncio
import signal
import threading
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

from evalrun.transcript import regexes

T = TypeVar("T")

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run_until_signal(coroutine: Coroutine[Any, Any, T]) -> T:
    """As `asyncio.run`, for work that searches with a case's regular expressions."""

    async def main() -> T:
        work = asyncio.create_task(coroutine)
        with cancelled_by_signals(work):
            await asyncio.wait([work])
        if work.cancelled():
            raise KeyboardInterrupt
        return work.result()

    return asyncio.run(main())


@contextmanager
def cancelled_by_signals(work: asyncio.Task[Any]) -> Iterator[None]:
    """Cancel the work at the first signal, also while a case's slow regular expression holds up the event loop."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    with regexes.interruptible(asyncio.CancelledError) as interrupt_searches:

        def handle(_number: int, frame: FrameType | None) -> None:
            # Only once: a second signal must not cut the cleaning up short.
            if not work.cancelling() and work.cancel():
                interrupt_searches(frame)

        for number in SIGNALS:
            # The loop's own handler would wait its turn. It only wakes the loop, and removes ours when that closes.
            asyncio.get_running_loop().add_signal_handler(number, lambda: None)
            signal.signal(number, handle)
        yield
