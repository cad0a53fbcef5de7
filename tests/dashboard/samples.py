"""Short ways to write a history."""

from datetime import UTC, datetime, timedelta

from bench.made_up_history import header
from evalrun.results.record import Result

STATUSES = {"P": "pass", "F": "fail", "E": "error", "S": "skip"}


def result(letter, id="ask", agent="helper", model="acme/large", **more):
    trials = {"passed": int(letter == "P"), "failed": int(letter == "F"), "errors": int(letter == "E")}
    fields = {"agent": agent, "path": "ask.yaml", "id": id, "model": model, "status": STATUSES[letter]}
    return Result(**fields | trials | more)


def run(day, *results, tier="core", **more):
    time = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=day)
    return header(time, tier, list(results), **{"commit": f"c0ffee{day:x}"} | more)


def runs(letters):
    """One case, a run a day."""
    return [run(day, result(letter)) for day, letter in enumerate(letters)]
