"""What the site has a page for, and the address of each. The limits keep its size apart from the history's."""

from collections import Counter
from functools import cache
from itertools import chain

from evalrun.dashboard import trends
from evalrun.dashboard.conversations import Conversations
from evalrun.dashboard.health import Health, left_out
from evalrun.dashboard.names import slug
from evalrun.dashboard.present import Present
from evalrun.dashboard.series import History, Listing, Series
from evalrun.dashboard.standings import Standing, find_standings
from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.totals import WORST_FIRST

MOST_SERIES = 100
MOST_BRANCH_SERIES = 15
MOST_CARDS = 8
MOST_CASE_PAGES = 1000
MOST_RUN_PAGES = 200
MOST_ROWS = 2000  # of one table
ARCHIVE_ROWS = 500

# Shared out among all pages of a kind.
CHART_POINTS = 2400
RUN_ROWS = 4200


def share(budget: int, among: int, least: int, most: int) -> int:
    """One page's part of a budget."""
    return max(least, min(most, budget // max(1, among)))


def has_trouble(result: Result) -> bool:
    """A case with a lower bar can pass with a failed trial."""
    return result.status in ("fail", "error") or bool(result.failed or result.errors)


class Contents:
    """The templates know it as `site`. With `every_run`, each run has a page, for a site that is drawn on request."""

    def __init__(self, history: History, present: Present, conversations: Conversations, *, every_run: bool) -> None:
        self.history = history
        self.present = present
        self.conversations = conversations
        self.standings = find_standings(history.series, present)
        self.left_out = left_out(self.standings, present)
        self.health = self.health_of([series for series in history.series if series not in self.left_out])
        self.status = {series: self.health_of([series]).status for series in history.series}
        self.series = self._rank_series()[:MOST_SERIES]
        self.cards = [series for series in self.series if series not in self.left_out][:MOST_CARDS]
        self.cards = self.cards or self.series[:MOST_CARDS]
        self.chart_runs = share(CHART_POINTS, len(self.series), 24, trends.MOST_POINTS)
        self.cases = self._choose_cases()
        self.runs = self._choose_runs(every_run)
        conversations.load(self.runs)
        # Counted from the oldest run, so that a run's place in the archive never moves.
        self._archive_of = {each.run.id: place // ARCHIVE_ROWS + 1 for place, each in enumerate(history.listings)}
        self.case_url = cache(self._case_url)
        self.pass_rate = cache(lambda series: trends.pass_rate(series, self.chart_runs, self.run_url))

    def health_of(self, series: list[Series]) -> Health:
        return Health(series, self.standings, self.present)

    def ranked_standings(self) -> list[Standing]:
        """Those of the series that have a page: first what counts in the verdict, then the most urgent."""
        found = dict.fromkeys(standing for series in self.series for standing in self.standings[series])
        counted = set(self.health.standings)
        return sorted(found, key=lambda standing: (standing not in counted, standing.urgency))

    def find_case(self, agent: str, case_id: str) -> CaseKey:
        """The key of a case of which only the id is known. Its path is empty if it has no page."""
        return next((key for key in self.cases if (key[0], key[2]) == (agent, case_id)), (agent, "", case_id))

    def result_counts(self) -> Counter[CaseKey]:
        """How many results each case has in the whole history."""
        counts: Counter[CaseKey] = Counter()
        case_lists = Counter(point.case_list for series in self.history.series for point in series.points)
        for case_list, runs in case_lists.items():
            counts.update(dict.fromkeys(case_list.keys, runs))
        return counts

    def _rank_series(self) -> list[Series]:
        counted = sorted(self.health.series, key=lambda each: (WORST_FIRST[self.status[each]], each.scripted, each.key))
        others = sorted(self.left_out, key=lambda each: each.latest.run.timestamp, reverse=True)
        # Squashed branches pile up, and would take the room of the default branch's charts.
        old_branches = set([series for series in others if series.key.branch][MOST_BRANCH_SERIES:])
        return counted + [series for series in others if series not in old_branches]

    def _choose_cases(self) -> dict[CaseKey, list[Series]]:
        """The cases that get a page, each with the series that have played it lately."""
        cases: dict[CaseKey, list[Series]] = {standing.key: [] for standing in self.ranked_standings()}
        for series in self.series:
            case_lists = {point.case_list for point in series.points[-self.chart_runs :]}
            for key in sorted({key for case_list in case_lists for key in case_list.keys}):
                cases.setdefault(key, []).append(series)
        return dict(list(cases.items())[:MOST_CASE_PAGES])

    def _choose_runs(self, every_run: bool) -> dict[str, Listing]:
        """First the runs that the overview speaks of, then those with conversations, then the newest."""
        listings = {listing.run.id: listing for listing in reversed(self.history.listings)}
        newest = list(listings)
        latest = [series.latest.run.id for series in self.series]
        failing = [standing for series in self.cards for standing in self.standings[series] if standing.onset]
        deciding = dict.fromkeys(standing.run.id for standing in failing)
        began = dict.fromkeys(standing.onset.run.id for standing in failing if standing.onset)
        with_conversations = sorted(self.conversations.run_ids & listings.keys(), reverse=True)
        wanted = chain(
            newest[:1], latest[:MOST_CARDS], deciding, newest[:5], list(began)[:20], latest[:30], with_conversations
        )
        runs: dict[str, Listing] = {}
        rows = 0
        for run_id in dict.fromkeys(chain(wanted, newest)):
            if not every_run and (rows >= RUN_ROWS or len(runs) == MOST_RUN_PAGES):
                break
            runs[run_id] = listings[run_id]
            rows += min(len(listings[run_id].run.results), MOST_ROWS)
        return runs

    def series_url(self, series: Series) -> str:
        return f"series-{_series_slug(series)}.html"

    def badge_url(self, series: Series) -> str:
        return f"badges/{_series_slug(series)}.svg"

    def _case_url(self, key: CaseKey) -> str:
        agent, _, case_id = key
        return f"cases/{slug(f'{agent} {case_id}', key)}.html" if key in self.cases else ""

    def run_url(self, run: Run) -> str:
        return f"runs/{self.run_file(run)}"

    def run_file(self, run: Run) -> str:
        """A run without a page of its own is drawn by the page that it shares with its neighbours."""
        return f"{run.id}.html" if run.id in self.runs else f"older-{self._archive_of[run.id]}.html#{run.id}"

    def anchor(self, result: Result) -> str:
        return slug(result.id, [result.key, result.model])

    def result_url(self, run: Run, result: Result) -> str:
        is_explained = run.id in self.runs and has_trouble(result)
        return self.run_url(run) + (f"#{self.anchor(result)}" if is_explained else "")


def _series_slug(series: Series) -> str:
    """An effort or a branch enters it only where there is one, so the addresses of badges in READMEs stay good."""
    key = series.key
    usual = [key.agent, key.model, key.variant, key.tier]
    extra = [key.effort, key.branch] if key.effort or key.branch else []
    return slug(" ".join(usual + extra), [*usual, key.regular, *extra])
