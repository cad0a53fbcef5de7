"""A run in the terminal while it plays."""

import time
from collections import Counter
from collections.abc import Sequence

from rich.console import Group
from rich.live import Live
from rich.text import Text

from evalrun.report.conversation import conversation
from evalrun.report.escape import one_line
from evalrun.report.screen import Screen
from evalrun.report.terminal import status_label
from evalrun.results.trial import HEAD, RECORDED, Trial
from evalrun.wording import clip, duration, listed

MOST_RUNNING = 12  # trials whose activity is shown
SILENT_SECONDS = 30  # in a log, after which a line says what the trials are doing


class Progress:
    """A line for each finished trial. Under them, a terminal shows what each running trial is doing."""

    def __init__(self, screen: Screen, verbose: bool) -> None:
        self.screen = screen
        self.verbose = verbose
        self._total = 0
        self._count: Counter[str] = Counter()
        self._began = self._last_line = 0.0
        self._live: Live | None = None

    def start(self, total: int) -> None:
        self._total = total
        self._count.clear()
        self._began = self._last_line = time.monotonic()
        console = self.screen.console
        if console.is_interactive and console.file.isatty():
            self._live = Live(Text("Starting OpenCode", "dim"), console=console, transient=True, auto_refresh=False)
            self._live.start(refresh=True)

    def stop(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def show_running(self, activities: Sequence[tuple[str, str]]) -> None:
        doings = [one_line(f"{name}: {activity}") for name, activity in activities]
        if self._live:
            rows = [f"  {doing}" for doing in doings[:MOST_RUNNING]]
            if len(doings) > MOST_RUNNING:
                rows.append(f"  and {len(doings) - MOST_RUNNING} more")
            lines = [Text(row, "dim", no_wrap=True, overflow="ellipsis") for row in rows]
            self._live.update(Group(Text(self._standing()), *lines), refresh=True)
        elif doings and time.monotonic() - self._last_line >= SILENT_SECONDS:
            self._last_line = time.monotonic()
            self.screen.say(f"{self._standing()}. Running {listed(doings, MOST_RUNNING)}")

    def show_finished(self, trial: Trial) -> None:
        """With `verbose`, the trial must still have its transcript."""
        verdict = trial.verdict
        self._count[verdict.status] += 1
        self._total = max(self._total, self._count.total())  # a comparison adds trials as it goes
        self._last_line = time.monotonic()
        broken = dict.fromkeys(violation.rule for violation in verdict.violations if violation.fatal)
        why = ", ".join(broken) or clip(verdict.reason, 120)
        details = ", ".join(_details(trial))
        self.screen.say(
            (f"[{self._count.total():>{len(str(self._total))}}/{self._total}] ", "dim"),
            status_label(verdict.status),
            f"{trial.agent} {trial.id}",
            (f" ({details})" if details else "", "dim"),
            f": {why}" if why else "",
        )
        if self.verbose and trial.transcript:
            self.screen.lines([line] for line in conversation(trial.transcript, verdict.violations))

    def _standing(self) -> str:
        elapsed = duration(round((time.monotonic() - self._began) * 1000))
        bad = [f"{self._count[status]} {status}" for status in ("fail", "error") if self._count[status]]
        return ", ".join([f"{self._count.total()} of {self._total} done after {elapsed}", *bad])


def _details(trial: Trial) -> list[str]:
    details = []
    if trial.number > 1:
        details.append(f"trial {trial.number}")
    if trial.variant != HEAD:
        details.append(trial.variant)
    if trial.model == RECORDED:
        details.append(RECORDED)
    elif trial.verdict.status != "skip":
        details.append(duration(trial.metrics.ms))
    return details
