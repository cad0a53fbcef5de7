"""A run as the file that the results branch keeps. docs/history.md describes the format.

The file is laid out in tables. What repeats from run to run then costs git next to nothing, and is decoded only once
however many runs are read.
"""

from datetime import datetime
from functools import lru_cache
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
    should_trigger: bool | None = None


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


class _Group(Struct):
    agent: str
    model: str
    cases: Raw  # list[_Case]
    outcomes: list[Raw]  # each distinct _Outcome once
    outcome: list[Count]  # for each case, an index into `outcomes`
    metrics: dict[str, list[int | float]]  # a column for each metric that is not all zero


class _Format(Struct):
    format: int


class _File(Run, kw_only=True):
    id: Annotated[str, Meta(pattern=rf"\A{RUN_ID}\Z")]
    groups: list[_Group]


_decode_file = msgspec.json.Decoder(_File).decode


def encode(run: Run) -> bytes:
    """The file's content. Empty values are left out."""
    by_group = groupby(run.results, attrgetter("agent", "model"))
    groups = [_encode_group(agent, model, list(results)) for (agent, model), results in by_group]
    header = {name: value for name, value in asdict(run).items() if value or name in ("tier", "dirty")}
    header.pop("results", None)
    return msgspec.json.encode({**header, "groups": groups}) + b"\n"


def decode(data: bytes) -> Run:
    """Raises Damaged for anything but a run of this format."""
    try:
        file = _decode_file(data)
        if file.format != FORMAT:
            raise ValueError("unknown format")
        if not datetime.fromisoformat(file.timestamp).tzinfo:
            raise ValueError("its timestamp has no time zone")
        file.results = []
        for group in file.groups:
            file.results += _decode_group(group)
    except (ValueError, IndexError, RecursionError, msgspec.MsgspecError) as error:
        raise Damaged(_other_format(data) or str(error)) from None
    return Run(**{name: getattr(file, name) for name in Run.__struct_fields__})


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
        metrics={name: column for name, column in columns.items() if any(column)},
    )


def _part(kind: type[Part], result: Result) -> Part:
    """The fields of a result that one table holds."""
    return kind(**{name: getattr(result, name) for name in kind.__struct_fields__})


def _decode_group(group: _Group) -> list[Result]:
    cases = _decode_cases(bytes(group.cases))
    lengths = {len(cases), len(group.outcome), *map(len, group.metrics.values())}
    if len(lengths) > 1:
        raise ValueError("its tables differ in length")
    outcomes = [_decode_outcome(bytes(outcome)) for outcome in group.outcomes]
    agent, model = group.agent, group.model
    return [
        replace(_result(agent, model, case, outcomes[index]), metrics=metrics)
        for case, index, metrics in zip(cases, group.outcome, _metrics(group.metrics, len(cases)), strict=True)
    ]


def _metrics(columns: dict[str, list[Any]], rows: int) -> list[Metrics]:
    """One for each row. A column that is left out is all zero."""
    names = ("ms", "model_ms", "tool_ms", "tokens", "cost", "tool_calls", "approvals")
    table = zip(*[columns.get(name) or [0] * rows for name in names], strict=True)
    return [
        Metrics(ms=ms, model_ms=model, tool_ms=tool, tokens=tokens, cost=cost, tool_calls=calls, approvals=approvals)
        for ms, model, tool, tokens, cost, calls, approvals in table
    ]


@lru_cache(maxsize=256)
def _decode_cases(data: bytes) -> list[_Case]:
    return msgspec.json.decode(data, type=list[_Case])


@lru_cache(maxsize=16384)
def _decode_outcome(data: bytes) -> _Outcome:
    return msgspec.json.decode(data, type=_Outcome)


@lru_cache(maxsize=16384)
def _result(agent: str, model: str, case: _Case, outcome: _Outcome) -> Result:
    """Without its metrics. A case mostly ends as it did before, and copying a record is far quicker than making one."""
    return Result(agent=agent, model=model, **asdict(case), **asdict(outcome))
