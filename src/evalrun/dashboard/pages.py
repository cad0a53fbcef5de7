"""Which pages the site has, and what goes on each. The limits keep its size apart from the history's."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from evalrun.dashboard import formats, trends
from evalrun.dashboard.conversation import most_telling, weight
from evalrun.dashboard.health import Health, current, marks, standings
from evalrun.dashboard.names import slug
from evalrun.dashboard.series import History, Listing, Point, Series
from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.totals import WORST_FIRST
from evalrun.results.trial import Trial

MOST_SERIES = 100
MOST_CARDS = 8
MOST_CASE_PAGES = 1000
MOST_RUN_PAGES = 100
MOST_ROWS = 2000  # of one table
ARCHIVE_ROWS = 500

# Shared out among all pages of a kind.
CHART_POINTS = 2400
GRID_CELLS = 120_000
HISTORY_ROWS = 3600
RUN_ROWS = 5000
CONVERSATION_BYTES = 4_000_000

Trials = Callable[[list[str]], dict[str, list[Trial]]]


class Page(NamedTuple):
    path: str
    title: str
    template: str
    values: dict[str, Any]


def share(budget: int, among: int, least: int, most: int) -> int:
    return max(least, min(most, budget // max(1, among)))


class Pages:
    def __init__(self, history: History, load_trials: Trials, github: str) -> None:
        self.history, self.github = history, github
        self.health = Health(current(history.series))
        self.counted = set(self.health.series)
        self.series = self._rank_series()[:MOST_SERIES]
        self.standings = {series: standings(series) for series in self.series}
        self.points = share(CHART_POINTS, len(self.series), 24, trends.MOST_POINTS)
        self.case_slug = cache(lambda key: slug(f"{key[0]} {key[2]}", key))
        self.cases = self._choose_cases()
        self.runs = self._choose_runs()
        self.trials = self._choose_trials(load_trials)
        # Counted from the oldest run, so that a run's place in the archive never moves.
        self._archive_of = {each.run.id: n // ARCHIVE_ROWS + 1 for n, each in enumerate(history.listings)}
        self.run_url = cache(self._run_url)
        self.pass_rate = cache(lambda series: trends.pass_rate(series, self.points, lambda r: self.run_url(r.id)))

    def _rank_series(self) -> list[Series]:
        newest_first = sorted(self.history.series, key=lambda s: s.latest.run.timestamp, reverse=True)
        now = sorted(self.counted, key=lambda s: (WORST_FIRST[s.latest.counts.status], s.scripted, s.key))
        return now + [series for series in newest_first if series not in self.counted]

    def _choose_cases(self) -> dict[CaseKey, list[Series]]:
        latest = [each for found in self.standings.values() for each in found.values()]
        latest.sort(key=lambda each: each.urgency)
        cases: dict[CaseKey, list[Series]] = {each.result.key: [] for each in latest}
        for series in self.series:
            for key in sorted({key for point in series.points[-self.points :] for key in point.cases}):
                cases.setdefault(key, []).append(series)
        return dict(list(cases.items())[:MOST_CASE_PAGES])

    def _choose_runs(self) -> dict[str, Run]:
        """First the runs that the overview speaks of, then the newest."""
        latest = [series.latest.run for series in self.series]
        began = [onset.run for series in self.series[:MOST_CARDS] for onset in series.onsets.values()]
        newest = [each.run for each in self.history.listings[: -MOST_RUN_PAGES - 1 : -1]]
        runs: dict[str, Run] = {}
        rows = 0
        for run in newest[:1] + latest[:MOST_CARDS] + newest[:5] + began[:20] + latest[:30] + newest:
            if run.id not in runs and rows < RUN_ROWS and len(runs) < MOST_RUN_PAGES:
                runs[run.id] = run
                rows += min(len(run.results), MOST_ROWS)
        return runs

    def _choose_trials(self, load: Trials) -> dict[tuple[str, CaseKey, str], list[Trial]]:
        chosen: dict[tuple[str, CaseKey, str], list[Trial]] = defaultdict(list)
        room = CONVERSATION_BYTES
        troubled = [run.id for run in self.runs.values() if any(map(has_trouble, run.results))]
        while troubled and room > 0:
            batch, troubled = troubled[:20], troubled[20:]
            found = load(batch)
            for run_id in batch:
                for trial in most_telling(found.get(run_id, [])):
                    if room > 0:
                        chosen[run_id, trial.key, trial.model].append(trial)
                        room -= weight(trial)
        return dict(chosen)

    def series_url(self, series: Series) -> str:
        return f"series-{slug(' '.join(series.key[:4]), series.key)}.html"

    def badge_url(self, series: Series) -> str:
        return f"badges/{slug(' '.join(series.key[:4]), series.key)}.svg"

    def case_url(self, key: CaseKey) -> str:
        return f"cases/{self.case_slug(key)}.html" if key in self.cases else ""

    def _run_url(self, run_id: str) -> str:
        if run_id in self.runs:
            return f"runs/{run_id}.html"
        return f"runs/{self._archive(self._archive_of[run_id])}#{run_id}"

    def _archive(self, number: int) -> str:
        return "index.html" if len(self.history.listings) <= ARCHIVE_ROWS else f"archive-{number}.html"

    def anchor(self, result: Result) -> str:
        return slug(result.id, [result.key, result.model])

    def result_url(self, run: Run, result: Result) -> str:
        explained = run.id in self.runs and has_trouble(result)
        return self.run_url(run.id) + (f"#{self.anchor(result)}" if explained else "")

    def trials_of(self, run: Run, result: Result) -> list[Trial]:
        return self.trials.get((run.id, result.key, result.model), [])

    def all(self) -> Iterator[Page]:
        yield self._overview()
        yield from map(self._series_page, self.series)
        yield self._cases_page()
        yield from map(self._case_page, self.cases)
        compared = trends.comparisons(self.series, self.points)
        yield Page("models/index.html", "Models", "models.html", {"comparisons": compared, "most": trends.MOST_LINES})
        yield from self._run_lists()
        yield from (self._run_page(each) for each in self.history.listings if each.run.id in self.runs)

    def _overview(self) -> Page:
        counted = [series for series in self.series if series in self.counted]
        with_sessions = (each for each in reversed(self.history.listings) if each.recorded.judged)
        values = {
            "judged": counted,
            "others": self.series[len(counted) :],
            "cards": (counted or self.series)[:MOST_CARDS],
            "hidden": len(self.history.series) - len(self.series),
            "recent": self.history.listings[:-6:-1],
            "sessions": next(with_sessions, None),
        }
        return Page("index.html", "Overview", "overview.html", values)

    def _series_page(self, series: Series) -> Page:
        points = series.points[-self.points :]
        latest = list(self.standings[series])
        columns = points[-share(GRID_CELLS // len(self.series), len(latest), 8, 40) :]
        keys = list(dict.fromkeys(latest + sorted({key for point in columns for key in point.cases})))
        found = dict(zip(points, marks(series, points), strict=True))
        values = {
            "series": series,
            "charts": trends.other_trends(series, self.points),
            "marks": found,
            "changes": [point for point in reversed(points) if found[point]][:20],
            "columns": columns,
            "keys": keys[: share(GRID_CELLS // 12, len(self.series), 100, MOST_ROWS)],
            "total": len(keys),
        }
        return Page(self.series_url(series), f"{series.key.agent} · {formats.setup(series.key)}", "series.html", values)

    def _cases_page(self) -> Page:
        rows = [(series, each) for series, found in self.standings.items() for each in found.values()]
        rows.sort(key=lambda row: (row[0] not in self.counted, row[1].urgency))
        return Page("cases/index.html", "Cases", "cases.html", {"rows": rows[:MOST_ROWS], "total": len(rows)})

    def _case_page(self, key: CaseKey) -> Page:
        every = self.cases[key]
        most = share(HISTORY_ROWS, len(self.cases), 5, 100)
        plays: list[tuple[Series, Point, Result]] = [
            (series, point, point.cases[key])
            for series in every
            for point in series.points[-self.points :]
            if key in point.cases
        ]
        plays.sort(key=lambda play: play[1].run.timestamp, reverse=True)
        standing = [(s, each) for s in every if (each := self.standings[s].get(key))]
        standing.sort(key=lambda row: (row[0] not in self.counted, row[1].urgency))
        values = {"key": key, "standings": standing[: max(3, most // 3)], "plays": plays[:most]}
        return Page(self.case_url(key), key[2], "case.html", values)

    def _run_lists(self) -> Iterator[Page]:
        listings = self.history.listings
        parts = [listings[start : start + ARCHIVE_ROWS] for start in range(0, len(listings), ARCHIVE_ROWS)]
        archive = {self._archive(number): part for number, part in enumerate(parts, 1)} if len(parts) > 1 else {}
        for name, part in {**archive, "index.html": listings[-ARCHIVE_ROWS:]}.items():
            values = {"listings": part[::-1], "archive": archive, "here": name}
            yield Page(f"runs/{name}", "Runs", "runs.html", values)

    def _run_page(self, listing: Listing) -> Page:
        run = listing.run
        results = sorted(run.results, key=lambda r: (WORST_FIRST[r.status], not has_trouble(r), r.key))[:MOST_ROWS]
        values = {"run": run, "listing": listing, "results": results, "trouble": list(filter(has_trouble, results))}
        return Page(self.run_url(run.id), f"Run {formats.moment(run)}", "run.html", values)


def has_trouble(result: Result) -> bool:
    """A case with a lower bar can pass with a failed trial."""
    return result.status in ("fail", "error") or bool(result.failed or result.errors)
