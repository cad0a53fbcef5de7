"""Is the default branch's agent all right, and if not, since when?"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from evalrun.dashboard.present import Present
from evalrun.dashboard.series import AD_HOC, VERDICTS, Series
from evalrun.dashboard.standings import Onset, Standing
from evalrun.results.record import CaseKey
from evalrun.results.totals import WORST_FIRST
from evalrun.rules.verdict import Status

DORMANT = timedelta(days=30)


class Drop(NamedTuple):
    """Cases that began to fail in one run."""

    series: Series
    onset: Onset
    cases: int


class Health:
    """The cases of some series, taken together."""

    def __init__(self, series: list[Series], standings: dict[Series, list[Standing]], present: Present) -> None:
        self.series = series
        self.standings = list(dict.fromkeys(standing for each in series for standing in standings[each]))
        self.present = present
        self.agents = {each.key.agent for each in series}

    @cached_property
    def status(self) -> Status:
        return min((standing.status for standing in self.standings), key=WORST_FIRST.__getitem__, default="skip")

    def cases(self, status: Status) -> int:
        """A case that ran on two models is one case."""
        return len({standing.key for standing in self.standings if standing.status == status})

    @cached_property
    def drops(self) -> list[Drop]:
        """The runs at which today's failures began. The largest first, then the newest."""
        groups = defaultdict(list)
        for standing in self.standings:
            if onset := standing.onset:
                series = next((each for each in standing.series if each.key.tier == onset.run.tier), standing.series[0])
                groups[series, onset.run.id, bool(onset.last_pass), tuple(onset.changed), onset.shaky].append(onset)
        found = [Drop(series=key[0], onset=onsets[0], cases=len(onsets)) for key, onsets in groups.items()]
        return sorted(found, key=lambda drop: (drop.cases, not drop.onset.shaky, drop.onset.run.timestamp))[::-1]

    @cached_property
    def _real_verdicts(self) -> dict[CaseKey, bool]:
        """For each case that a real model has a verdict on, whether one is of the current prompt."""
        found: dict[CaseKey, bool] = defaultdict(bool)
        for standing in self.standings:
            newest = next((entry for entry in reversed(standing.past) if entry.result.status in VERDICTS), None)
            if newest and not standing.series[0].scripted:
                found[standing.key] |= self.present.is_current(standing.result.agent, newest.run)
        return found

    @cached_property
    def only_scripted(self) -> list[str]:
        """The agents that the scripted model has played, and no real one."""
        real = {agent for agent, _, _ in self._real_verdicts}
        return sorted({series.key.agent for series in self.series if series.scripted} - real)

    @cached_property
    def changed_since(self) -> list[str]:
        """The agents whose prompt has changed since a real model last played it."""
        tested = {key[0] for key, is_current in self._real_verdicts.items() if is_current}
        return sorted({agent for agent, _, _ in self._real_verdicts} - tested)

    @property
    def untested(self) -> list[str]:
        """The agents whose current prompt no real model has played."""
        return sorted(self.only_scripted + self.changed_since)

    @property
    def stale(self) -> int:
        """How many cases of the other agents were last played on an earlier prompt."""
        stale = [key for key, is_current in self._real_verdicts.items() if not is_current]
        return sum(agent not in self.changed_since for agent, _, _ in stale)


def left_out(standings: dict[Series, list[Standing]], present: Present) -> dict[Series, str]:
    """Why each series that does not count in the verdict stays out of it."""
    reasons = {}
    for series, cases in standings.items():
        key = series.key
        if key.branch:
            reasons[series] = f"not on {present.branch.name}"
        elif not key.regular:
            reasons[series] = "not a whole tier"
        elif not (series.scripted or present.counts(key.agent, key.model, key.effort)):
            reasons[series] = "not among the config's models"
        elif not cases:
            reasons[series] = "its cases were moved or removed"
    if any(not series.key.variant for series in standings if series not in reasons):
        variants = [series for series in standings if series.key.variant and series not in reasons]
        reasons |= dict.fromkeys(variants, "a prompt variant")
    dormant = _dormant(series for series in standings if series not in reasons)
    return reasons | dict.fromkeys(dormant, f"not run for {DORMANT.days} days")


def ad_hoc_failures(standings: dict[Series, list[Standing]], health: Health) -> list[Standing]:
    """What ad hoc runs found failing on the default branch's prompt, where the verdict has no failure or later word."""
    present = health.present
    in_verdict = {(each.key, each.result.model): each for each in health.standings}

    def is_news(standing: Standing) -> bool:
        known = in_verdict.get((standing.key, standing.result.model))
        if known and (known.status == "fail" or known.run.timestamp > standing.run.timestamp):
            return False
        return present.is_current(standing.result.agent, standing.run) and not present.was_removed(standing.key)

    dormant = _dormant(standings)
    found = []
    for series, cases in standings.items():
        key = series.key
        is_ad_hoc = series.latest.run.tier == AD_HOC and not series.latest.run.imported
        counts = series.scripted or present.counts(key.agent, key.model, key.effort)
        if is_ad_hoc and counts and not (key.branch or key.variant or series in dormant):
            found += [standing for standing in cases if standing.status == "fail" and is_news(standing)]
    return found


def _dormant(every: Iterable[Series]) -> list[Series]:
    """Those whose model or tier is no longer in use."""
    times = {series: datetime.fromisoformat(series.latest.run.timestamp) for series in every}
    newest = max(times.values(), default=None)
    return [series for series, time in times.items() if newest and newest - time > DORMANT]
