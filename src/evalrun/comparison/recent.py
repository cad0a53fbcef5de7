"""A comparison stays in its run's folder, so that `blame` need not pay for it again."""

import time

import msgspec
from msgspec import Struct

from evalrun.comparison.outcome import Comparison
from evalrun.project import Project
from evalrun.results.folder import write_atomic
from evalrun.results.local import LocalRun, local_runs

FILE = "comparison.json"
FRESH_SECONDS = 24 * 3600  # providers drift


class _Kept(Struct, kw_only=True):
    identity: str
    comparison: Comparison


def keep_comparison(local: LocalRun, identity: str, comparison: Comparison) -> None:
    """`identity` stands for both trees, the cases, the model and OpenCode."""
    write_atomic(local.folder / FILE, msgspec.json.encode(_Kept(identity=identity, comparison=comparison)))


def recent_comparison(project: Project, identity: str) -> tuple[LocalRun, Comparison] | None:
    """The newest one of the last day that has this identity and a verdict."""
    for local in local_runs(project):
        file = local.folder / FILE
        try:
            is_fresh = time.time() - file.stat().st_mtime < FRESH_SECONDS
            kept = msgspec.json.decode(file.read_bytes(), type=_Kept) if is_fresh else None
        except (OSError, msgspec.MsgspecError):
            continue
        if kept and kept.identity == identity and kept.comparison.whole.verdict != "too few trials":
            return local, kept.comparison
    return None
