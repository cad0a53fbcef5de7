"""The status badge for a README."""

from typing import NamedTuple

from evalrun.dashboard.health import Health
from evalrun.results.trial import NOT_TESTED
from evalrun.wording import counted

COLOURS = {"pass": "#1a7f37", "fail": "#cf222e", "error": "#9a6700", "skip": "#6e7781"}


class Badge(NamedTuple):
    label: str
    message: str
    colour: str


def badge(label: str, health: Health) -> Badge:
    """Green only where a real model passed every agent's current prompt."""
    if not health.series:
        return Badge(label=label, message="no results", colour=COLOURS["skip"])
    message = {
        "pass": "passing",
        "fail": f"{health.cases('fail')} failing",
        "error": f"no verdict: {counted(health.cases('error'), 'error')}",
        "skip": "nothing ran",
    }[health.status]
    if not health.untested:
        return Badge(label=label, message=message, colour=COLOURS[health.status])

    is_all = len(health.untested) == len(health.agents)
    some = "" if is_all else f"{counted(len(health.untested), 'agent')} "
    if not health.changed_since:
        message += f" · {some}{NOT_TESTED}"
    elif health.status == "pass" and is_all:
        message = "prompt not tested"  # what passed was another prompt
    else:
        message += f" · {some}prompt not tested"
    return Badge(label=label, message=message, colour=COLOURS["skip" if health.status == "pass" else health.status])
