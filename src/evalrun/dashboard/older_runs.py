"""The runs that have no page of their own, packed for older-run.js to draw one at a time."""

import base64
import gzip
from collections.abc import Callable

import msgspec
from msgspec import Struct

from evalrun.dashboard import formats
from evalrun.dashboard.series import CaseList, Listing, Point, tier_label
from evalrun.results.record import CaseKey, Result, Tally


class _Case(Struct):
    id: str
    name: str
    url: str


class _CaseList(Struct):
    agent: str
    model: str
    cases: list[_Case]


class _Exception(Struct, array_like=True):
    """A result that is more than some trials that passed."""

    place: int
    status: str
    failed: int
    errors: int
    graded: int
    causes: list[Tally]


class _Group(Struct, array_like=True):
    cases: int  # an index into the lists of cases
    passed: list[int]  # trials, for each case
    exceptions: list[_Exception]


class _Run(Struct):
    time: str
    status: str
    tags: list[str]
    commit: str
    branch: str
    grader: str
    groups: list[_Group]


def pack(listings: list[Listing], name: Callable[[CaseKey], str], url: Callable[[CaseKey], str]) -> str:
    """JSON, in gzip, in base64. It holds no metrics: they differ in every run, and would be most of the site."""
    places: dict[CaseList, int] = {}
    runs = {listing.run.id: _run(listing, places) for listing in listings}
    lists = [
        _CaseList(
            agent=each.agent,
            model=formats.model(each.model),
            cases=[_Case(id=key[2], name=name(key), url=url(key)) for key in each.keys],
        )
        for each in places
    ]
    packed = gzip.compress(msgspec.json.encode({"lists": lists, "runs": runs}), compresslevel=4, mtime=0)
    return base64.b64encode(packed).decode()


def _run(listing: Listing, places: dict[CaseList, int]) -> _Run:
    run = listing.run
    return _Run(
        time=formats.moment(run),
        status=listing.status,
        tags=[tier_label(run), *formats.tags(run.effort, run.variant)],
        commit=formats.commit(run),
        branch=run.branch,
        grader=run.grader,
        groups=[_group(point, places.setdefault(point.case_list, len(places))) for point in listing.points],
    )


def _group(point: Point, cases: int) -> _Group:
    exceptions = [
        _exception(place, result)
        for place, result in enumerate(point.results)
        if result.status != "pass" or result.violations or result.failed or result.errors or result.graded
    ]
    return _Group(cases=cases, passed=[result.passed for result in point.results], exceptions=exceptions)


def _exception(place: int, result: Result) -> _Exception:
    return _Exception(
        place=place,
        status=result.status,
        failed=result.failed,
        errors=result.errors,
        graded=result.graded,
        causes=formats.causes(result),
    )
