"""The site's pages, and what goes on each."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

from evalrun.dashboard import contents, formats, trends
from evalrun.dashboard.contents import Contents, has_trouble, share
from evalrun.dashboard.health import ad_hoc_failures
from evalrun.dashboard.marks import marks
from evalrun.dashboard.models import comparisons
from evalrun.dashboard.older_runs import pack
from evalrun.dashboard.prompts import Experiments, trigger_rates
from evalrun.dashboard.series import Listing, Series
from evalrun.dashboard.standings import Entry, Standing
from evalrun.results.record import CaseKey
from evalrun.results.totals import WORST_FIRST
from evalrun.results.trial import Trial

# Shared out among all pages of a kind.
GRID_CELLS = 120_000
HISTORY_ROWS = 3400

Values = dict[str, Any]


class Page(NamedTuple):
    path: str
    title: str
    template: str
    values: Callable[[], Values]  # not worked out until the page is drawn


class Row(NamedTuple):
    """One line of a case's history."""

    series: Series
    entry: Entry


class Example(NamedTuple):
    """A trial that a case's page shows."""

    entry: Entry
    trial: Trial


class Pages:
    def __init__(self, site: Contents, experiments: Experiments) -> None:
        self.site = site
        self.experiments = experiments

    def __iter__(self) -> Iterator[Page]:
        site = self.site
        yield Page("index.html", "Overview", "overview.html", self._overview)
        yield Page("cases/index.html", "Cases", "cases.html", self._cases)
        yield Page("models/index.html", "Models", "models.html", self._models)
        yield Page("prompts/index.html", "Prompts", "prompts.html", self._prompts)
        for series in site.series:
            title = f"{series.key.agent} · {formats.setup(series.key)}"
            yield Page(site.series_url(series), title, "series.html", partial(self._series, series))
        for key in site.cases:
            yield Page(site.case_url(key), key[2], "case.html", partial(self._case, key))
        for listing in site.runs.values():
            title = f"Run {formats.moment(listing.run)}"
            yield Page(site.run_url(listing.run), title, "run.html", partial(self._run, listing))
        yield from self._run_lists()

    def _overview(self) -> Values:
        site = self.site
        others = [series for series in site.series if series in site.left_out]
        with_sessions = (listing for listing in reversed(site.history.listings) if listing.recorded.judged)
        in_newest_run = (series for series in others if series.latest.run is site.history.listings[-1].run)
        ad_hoc = ad_hoc_failures(site.standings, site.health)
        told = {series for standing in ad_hoc for series in standing.series}
        return {
            "ad_hoc": ad_hoc,
            "outside": next((each for each in in_newest_run if each.latest.counts.failed and each not in told), None),
            "judged": [series for series in site.series if series not in site.left_out],
            "branches": [series for series in others if series.key.branch],
            "others": [series for series in others if not series.key.branch],
            "hidden": len(site.history.series) - len(site.series),
            "recent": site.history.listings[:-6:-1],
            "sessions": next(with_sessions, None),
            "experiments": self.experiments,
        }

    def _cases(self) -> Values:
        return {"standings": self._ranked[: contents.MOST_ROWS], "total": len(self._ranked)}

    def _models(self) -> Values:
        return {"comparisons": comparisons(self.site.series, self.site.chart_runs), "most": trends.MOST_LINES}

    def _prompts(self) -> Values:
        rates = {series: trigger_rates(series) for series in self.site.series if not series.key.branch}
        return {"experiments": self.experiments, "triggers": {series: each for series, each in rates.items() if each}}

    def _series(self, series: Series) -> Values:
        site = self.site
        points = series.points[-site.chart_runs :]
        urgent_first = [standing.key for standing in site.standings[series]]
        columns = points[-share(GRID_CELLS // len(site.series), len(series.latest.results), 8, 40) :]
        keys = list(dict.fromkeys(urgent_first + sorted({key for point in columns for key in point.cases})))
        found = dict(zip(points, marks(series, points), strict=True))
        return {
            "series": series,
            "charts": trends.other_trends(series, site.chart_runs),
            "marks": found,
            "changes": [point for point in reversed(points) if found[point]][:20],
            "columns": columns,
            "letters": sorted({letter for point in columns for letter in found[point]}),
            "keys": keys[: share(GRID_CELLS // 12, len(site.series), 100, contents.MOST_ROWS)],
            "total": len(keys),
            "experiments": self.experiments,
        }

    def _case(self, key: CaseKey) -> Values:
        site = self.site
        most = share(HISTORY_ROWS, len(site.cases), 5, 100)
        rows = [
            Row(series=series, entry=Entry(run=point.run, result=point.cases[key]))
            for series in site.cases[key]
            for point in series.points[-site.chart_runs :]
            if key in point.cases
        ]
        rows.sort(key=lambda row: row.entry.run.timestamp, reverse=True)
        standings = self._standings_by_case.get(key, [])
        past = standings[0].past[::-1] if standings else [row.entry for row in rows]
        return {
            "key": key,
            "case": site.present.cases.get(key),
            "standings": standings[: max(3, most // 3)],
            "rows": rows[:most],
            "total": self._result_counts[key],
            "failing": next(self._failing_examples(past), None),
            "passing": next(self._passing_examples(past), None),
        }

    def _failing_examples(self, past: list[Entry]) -> Iterator[Example]:
        for entry in past:
            if entry.result.failed:
                trials = self.site.conversations.troubled(entry.run, entry.result)
                yield from (Example(entry=entry, trial=trial) for trial in trials)

    def _passing_examples(self, past: list[Entry]) -> Iterator[Example]:
        for entry in past:
            if entry.result.passed and (trial := self.site.conversations.passing(entry.run, entry.result)):
                yield Example(entry=entry, trial=trial)

    def _run(self, listing: Listing) -> Values:
        run = listing.run
        results = sorted(run.results, key=lambda each: (WORST_FIRST[each.status], not has_trouble(each), each.key))
        results = results[: contents.MOST_ROWS]
        return {"run": run, "listing": listing, "results": results, "trouble": list(filter(has_trouble, results))}

    def _run_lists(self) -> Iterator[Page]:
        """The list of runs, its archive, and for each part of that the page that draws its older runs."""
        listings, size = self.site.history.listings, contents.ARCHIVE_ROWS
        parts = {start // size + 1: listings[start : start + size] for start in range(0, len(listings), size)}
        archive = {f"archive-{number}.html": part for number, part in parts.items()} if len(parts) > 1 else {}
        for name, part in {**archive, "index.html": listings[-size:]}.items():
            values = {"listings": part[::-1], "archive": archive, "here": name}
            yield Page(f"runs/{name}", "Runs", "runs.html", values.copy)
        for number, part in parts.items():
            if older := [listing for listing in part if listing.run.id not in self.site.runs]:
                yield Page(f"runs/older-{number}.html", "Run", "older-run.html", partial(self._older_runs, older))

    def _older_runs(self, listings: list[Listing]) -> Values:
        return {"packed": pack(listings, self.site.present.name, self.site.case_url)}

    @cached_property
    def _ranked(self) -> list[Standing]:
        return self.site.ranked_standings()

    @cached_property
    def _standings_by_case(self) -> dict[CaseKey, list[Standing]]:
        found: dict[CaseKey, list[Standing]] = {}
        for standing in self._ranked:
            found.setdefault(standing.key, []).append(standing)
        return found

    @cached_property
    def _result_counts(self) -> dict[CaseKey, int]:
        return self.site.result_counts()
