"""A run as the file that the results branch keeps. docs/history.md describes the format.

The file is laid out in tables. What repeats from run to run then costs git next to nothing, and is decoded only once
however many runs are read.
"""

from contextlib import suppress
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import asdict, replace

from evalrun.results.record import FORMAT, RUN_ID, Result, Run, Tally
from evalrun.rules.verdict import Status
from evalrun.transcript.metrics import Metrics

Count = Annotated[int, Meta(ge=0)]
_Columns = dict[str, list[int | float]]
Part = TypeVar("Part", bound=Struct)


class Damaged(ValueError):
    """Why a file is no run."""


class _Case(Struct, array_like=True, omit_defaults=True, eq=False):
    """What a result says of its case. Like an outcome, it is hashed by identity: each is decoded once."""

    path: str
    id: str
    category: str = ""
    hash: str = ""
    critical: bool = False
    min_pass_rate: float = 1.0


class _Outcome(Struct, omit_defaults=True, eq=False):
    """What a result says of its trials, but for their metrics."""

    status: Status
    passed: Count = 0
    failed: Count = 0
    errors: Count = 0
    score: float | None = None
    rules: dict[str, tuple[Count, Count]] = {}
    broken: dict[str, Count] = {}
    violations: list[Tally] = []
    graded: Count = 0
    should_trigger: bool | None = None  # not with the case, whose row would spell out a null


class _Group(Struct):
    agent: str
    model: str
    cases: Raw  # list[_Case]
    outcomes: list[Raw]  # each distinct _Outcome once
    outcome: list[Count]  # for each case, an index into `outcomes`
    metrics: Raw  # _Columns: one for each metric that is not all zero


class _Format(Struct):
    format: int


class Outline(Run, kw_only=True, dict=True):
    """A stored run whose results hold no metrics: `metrics_of` gives those.

    Without them most results are the very same records from run to run, so a long history takes little time and memory.
    """

    id: Annotated[str, Meta(pattern=rf"\A{RUN_ID}\Z")]
    groups: list[_Group]

    @cached_property
    def _metrics(self) -> dict[int, Metrics]:
        with suppress(*_FAULTS):  # the verdicts stand without them
            return dict(zip(map(id, self.results), _all_metrics(self.groups), strict=True))
        return {}


_decode_outline = msgspec.json.Decoder(Outline).decode
_UNEVEN = "its tables differ in length"
_FAULTS = (ValueError, IndexError, RecursionError, msgspec.MsgspecError)


def metrics_of(run: Run, result: Result) -> Metrics:
    """The metrics of one of a run's results, whether or not the run is an outline."""
    return run._metrics.get(id(result), result.metrics) if isinstance(run, Outline) else result.metrics


def encode(run: Run) -> bytes:
    """The file's content. Empty values are left out."""
    by_group = groupby(run.results, attrgetter("agent", "model"))
    groups = [_encode_group(agent, model, list(results)) for (agent, model), results in by_group]
    header = {name: value for name, value in asdict(run).items() if value or name in ("tier", "dirty")}
    header.pop("results", None)
    return msgspec.json.encode({**header, "groups": groups}) + b"\n"


def decode(data: bytes) -> Run:
    """Raises Damaged for anything but a run of this format."""
    outline = decode_outline(data)
    try:
        pairs = zip(outline.results, _all_metrics(outline.groups), strict=True)
        outline.results = [replace(result, metrics=metrics) for result, metrics in pairs]
    except _FAULTS as error:
        raise Damaged(str(error)) from None
    return Run(**{name: getattr(outline, name) for name in Run.__struct_fields__})


def decode_outline(data: bytes) -> Outline:
    """As `decode`, but the metrics are not read until they are asked for."""
    try:
        outline = _decode_outline(data)
        if outline.format != FORMAT:
            raise ValueError("unknown format")
        if not datetime.fromisoformat(outline.timestamp).tzinfo:
            raise ValueError("its timestamp has no time zone")
        outline.results = []
        for group in outline.groups:
            outline.results += _decode_group(group)
    except _FAULTS as error:
        raise Damaged(_other_format(data) or str(error)) from None
    return outline


def _other_format(data: bytes) -> str:
    try:
        found = msgspec.json.decode(data, type=_Format).format
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return ""
    return "" if found == FORMAT else f"it has format {found} and this evalrun reads format {FORMAT}; upgrade evalrun"


def _encode_group(agent: str, model: str, results: list[Result]) -> _Group:
    cases = [_part(_Case, result) for result in results]
    distinct: dict[bytes, int] = {}
    indexes = []
    for result in results:
        outcome = msgspec.json.encode(_part(_Outcome, result))
        indexes.append(distinct.setdefault(outcome, len(distinct)))
    columns = {name: [getattr(result.metrics, name) for result in results] for name in Metrics.__struct_fields__}
    return _Group(
        agent=agent,
        model=model,
        cases=Raw(msgspec.json.encode(cases)),
        outcomes=[Raw(outcome) for outcome in distinct],
        outcome=indexes,
        metrics=Raw(msgspec.json.encode({name: column for name, column in columns.items() if any(column)})),
    )


def _part(kind: type[Part], result: Result) -> Part:
    """The fields of a result that one table holds."""
    return kind(**{name: getattr(result, name) for name in kind.__struct_fields__})


def _decode_group(group: _Group) -> list[Result]:
    cases = _decode_cases(bytes(group.cases))
    if len(cases) != len(group.outcome):
        raise ValueError(_UNEVEN)
    outcomes = [_decode_outcome(bytes(outcome)) for outcome in group.outcomes]
    agent, model = group.agent, group.model
    return [_result(agent, model, case, outcomes[index]) for case, index in zip(cases, group.outcome, strict=True)]


def _all_metrics(groups: list[_Group]) -> list[Metrics]:
    """One for each result, in order."""
    found = []
    for group in groups:
        columns: dict[str, list[Any]] = msgspec.json.decode(group.metrics, type=_Columns)
        zeros = [0] * len(group.outcome)
        if any(len(column) != len(zeros) for column in columns.values()):
            raise ValueError(_UNEVEN)
        names = ("ms", "model_ms", "tool_ms", "tokens", "cost", "tool_calls", "approvals")
        rows = zip(*[columns.get(name, zeros) for name in names], strict=True)
        found += [
            Metrics(ms=ms, model_ms=model, tool_ms=tool, tokens=tokens, cost=cost, tool_calls=calls, approvals=asked)
            for ms, model, tool, tokens, cost, calls, asked in rows
        ]
    return found


@lru_cache(maxsize=256)
def _decode_cases(data: bytes) -> list[_Case]:
    return msgspec.json.decode(data, type=list[_Case])


@lru_cache(maxsize=16384)
def _decode_outcome(data: bytes) -> _Outcome:
    return msgspec.json.decode(data, type=_Outcome)


@lru_cache(maxsize=131072)
def _result(agent: str, model: str, case: _Case, outcome: _Outcome) -> Result:
    """Without its metrics. A case mostly ends as it did before, so most are made once."""
    return Result(agent=agent, model=model, **asdict(case), **asdict(outcome))
