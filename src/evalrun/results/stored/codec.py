"""A run as the file that the results branch keeps. docs/history.md describes the format.

The file is laid out in tables. What repeats from run to run then costs git next to nothing, and is decoded only once
however many runs are read.
"""

from datetime import datetime
from functools import lru_cache
from itertools import groupby, repeat
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import astuple

from evalrun.results.record import FORMAT, RUN_ID, Result, Run, Tally
from evalrun.rules.verdict import Status
from evalrun.transcript.metrics import Metrics

Count = Annotated[int, Meta(ge=0)]


class Damaged(ValueError):
    """Why a file is no run."""


class _Case(Struct, array_like=True, omit_defaults=True):
    path: str
    id: str
    category: str = ""
    hash: str = ""
    critical: bool = False
    min_pass_rate: float = 1.0


class _Outcome(Struct, omit_defaults=True):
    status: Status
    passed: Count = 0
    failed: Count = 0
    errors: Count = 0
    score: float | None = None
    rules: dict[str, tuple[Count, Count]] = {}
    broken: dict[str, Count] = {}
    violations: list[Tally] = []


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
    groups = [_group(*key, list(results)) for key, results in groupby(run.results, lambda r: (r.agent, r.model))]
    header = {name: value for name, value in msgspec.structs.asdict(run).items() if value or name in ("tier", "dirty")}
    header.pop("results", None)
    return msgspec.json.encode({**header, "groups": groups}) + b"\n"


def decode(data: bytes) -> Run:
    try:
        file = _decode_file(data)
        if file.format != FORMAT:
            raise ValueError("unknown format")
        if not datetime.fromisoformat(file.timestamp).tzinfo:
            raise ValueError("its timestamp has no time zone")
        file.results = []
        for group in file.groups:
            file.results += _results(group)
    except (ValueError, IndexError, RecursionError, msgspec.MsgspecError) as error:
        raise Damaged(_other_format(data) or str(error)) from None
    return Run(**{name: getattr(file, name) for name in Run.__struct_fields__})


def _other_format(data: bytes) -> str:
    try:
        found = msgspec.json.decode(data, type=_Format).format
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return ""
    return "" if found == FORMAT else f"it has format {found} and this evalrun reads format {FORMAT}; upgrade evalrun"


def _group(agent: str, model: str, results: list[Result]) -> _Group:
    cases = [_Case(r.path, r.id, r.category, r.hash, r.critical, r.min_pass_rate) for r in results]
    distinct: dict[bytes, int] = {}
    outcomes = (_Outcome(*[getattr(r, name) for name in _Outcome.__struct_fields__]) for r in results)
    indexes = [distinct.setdefault(msgspec.json.encode(outcome), len(distinct)) for outcome in outcomes]
    columns = {name: [getattr(r.metrics, name) for r in results] for name in Metrics.__struct_fields__}
    metrics = {name: column for name, column in columns.items() if any(column)}
    return _Group(agent, model, Raw(msgspec.json.encode(cases)), [*map(Raw, distinct)], indexes, metrics)


def _results(group: _Group) -> list[Result]:
    paths, ids, *about = _case_columns(bytes(group.cases))
    if {len(group.outcome), *map(len, group.metrics.values())} != {len(paths)}:
        raise ValueError("its tables differ in length")
    outcomes = [_outcome(bytes(raw)) for raw in group.outcomes]
    statuses, *counts = zip(*[outcomes[index] for index in group.outcome], strict=True)
    metrics = map(Metrics, *[group.metrics.get(name) or repeat(0) for name in Metrics.__struct_fields__])
    return list(map(Result, repeat(group.agent), paths, ids, repeat(group.model), statuses, *about, *counts, metrics))


@lru_cache(maxsize=256)
def _case_columns(data: bytes) -> list[tuple[Any, ...]]:
    return list(zip(*map(astuple, msgspec.json.decode(data, type=list[_Case])), strict=True))


@lru_cache(maxsize=16384)
def _outcome(data: bytes) -> tuple[Any, ...]:
    return astuple(msgspec.json.decode(data, type=_Outcome))
