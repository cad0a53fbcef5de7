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
    """Green only where a real model passed for every agent."""
    if not health.series:
        return Badge(label, "no results", COLOURS["skip"])
    message = {
        "pass": "passing",
        "fail": f"{health.cases('fail')} failing",
        "error": f"no verdict: {counted(health.cases('error'), 'error')}",
        "skip": "nothing ran",
    }[health.status]
    if not health.untested:
        return Badge(label, message, COLOURS[health.status])
    some = "" if len(health.untested) == len(health.agents) else f"{counted(len(health.untested), 'agent')} "
    colour = COLOURS["skip" if health.status == "pass" else health.status]
    return Badge(label, f"{message} · {some}{NOT_TESTED}", colour)
