"""The file that a shard leaves, and making one run of such files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.config import Config
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.build import digest
from evalrun.results.folder import write_atomic
from evalrun.results.local import LocalRun
from evalrun.results.record import FORMAT, Run
from evalrun.results.stored.clipping import clipped
from evalrun.results.stored.conversations import is_published
from evalrun.results.trial import RECORDED, SCRIPTED, Trial

PATTERN = "shard-*-of-*.json"


class Shard(Struct):
    header: Run
    configs: dict[str, Config]  # only what decides and publishes
    trials: list[Trial]  # with a transcript only where the config publishes it, as the file travels


def write_shard(project: Project, local: LocalRun, header: Run, configs: Mapping[str, Config]) -> Path:
    assert header.shard
    publish = {agent: config.publish for agent, config in configs.items()}
    trials = [clipped(t) if is_published(t, publish) else replace(t, transcript=None) for t in local.each_trial()]
    slim = {agent: Config(success=config.success, publish=config.publish) for agent, config in configs.items()}
    path = project.results / "shards" / "shard-{}-of-{}.json".format(*header.shard)
    if not (ignore := path.with_name(".gitignore")).exists():
        write_atomic(ignore, f"/.gitignore\n/{PATTERN}\n".encode())
    write_atomic(path, msgspec.json.encode(Shard(header, slim, trials)))
    return path


def merge(places: list[Path]) -> Shard:
    """The whole run. The same shards always give the same run, so merging twice stores it once."""
    shards = [(path, _read(path)) for place in places for path in _files(place)]
    _check_alike(shards)
    _check_each_once(shards)
    headers = sorted((shard.header for _, shard in shards), key=lambda header: header.id)
    first = headers[0]
    trials = _join([trial for _, shard in shards for trial in shard.trials], first.planned)
    header = replace(
        first,
        id=first.id[:19] + digest(" ".join(header.id for header in headers).encode())[:5],
        dirty=any(header.dirty for header in headers),
        opencode=max(header.opencode for header in headers),
        prompts={agent: prompt for header in headers for agent, prompt in header.prompts.items()},
        ms=max(header.ms for header in headers),  # they ran side by side
        shard=None,
        plan="",
        planned=0,
    )
    return Shard(header, {agent: config for _, shard in shards for agent, config in shard.configs.items()}, trials)


def _files(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    if found := sorted(place.rglob(PATTERN)):
        return found
    raise InputError(f"{place} holds no {PATTERN}. A finished `evalrun run --shard I/N` leaves one in results/shards/.")


def _read(path: Path) -> Shard:
    try:
        shard = msgspec.json.decode(path.read_bytes(), type=Shard)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise InputError(
            f"{path} is no shard ({error}). Give the files that shards leave in results/shards/."
        ) from None
    part = shard.header.shard
    if shard.header.format != FORMAT or not part or not 1 <= part[0] <= part[1] <= 100_000:
        raise InputError(f"{path} is no shard of this version of evalrun. Run that shard again.")
    return shard


# What all shards of a run share. None means that a shard cannot tell.
_SHARED: dict[str, Callable[[Shard], object]] = {
    "number of shards": lambda shard: shard.header.shard and shard.header.shard[1],
    "commit": lambda shard: shard.header.commit,
    "tier": lambda shard: shard.header.tier,
    "prompt variant": lambda shard: shard.header.variant,
    "OpenCode version": lambda shard: shard.header.opencode or None,
    "selection of cases, trials and models": lambda shard: shard.header.plan,
}


def _check_alike(shards: list[tuple[Path, Shard]]) -> None:
    seen: dict[str, tuple[Path, object]] = {}
    for path, shard in shards:
        facts = [(what, read(shard)) for what, read in _SHARED.items()]
        facts += [(f"prompt of {agent}", prompt) for agent, prompt in shard.header.prompts.items()]
        facts += [(f"config of {agent}", config) for agent, config in shard.configs.items()]
        facts += [(f"case {' '.join(trial.key)}", (trial.model, trial.hash)) for trial in shard.trials]
        facts += [("model", "scripted" if t.model == SCRIPTED else "real") for t in shard.trials if t.model != RECORDED]
        for what, value in facts:
            if value is not None and (first := seen.setdefault(what, (path, value)))[1] != value:
                values = "" if isinstance(value, Config) else f" ({first[1]} and {value})"
                raise InputError(
                    f"{first[0]} and {path} are not of one run: they differ in the {what}{values}. "
                    "Run every shard on the same commit with the same flags, and remove the files of earlier runs."
                )


def _check_each_once(shards: list[tuple[Path, Shard]]) -> None:
    paths = defaultdict(list)
    count = 0
    for path, shard in shards:
        assert shard.header.shard
        index, count = shard.header.shard
        paths[index].append(str(path))
    for index, given in sorted(paths.items()):
        if len(given) > 1:
            raise InputError(f"Shard {index}/{count} is given twice: {' and '.join(given)}. Give each shard once.")
    if missing := [f"{index}/{count}" for index in range(1, count + 1) if index not in paths]:
        raise InputError(f"Shard {', '.join(missing[:20])} is missing. Run it to its end, then merge again.")


def _join(trials: list[Trial], planned: int) -> list[Trial]:
    """Any shard may report a skip or a recorded session. A trial that was played must be there exactly once."""
    remedy = "The shards saw different history: give each the same results branch, and run them again."
    times = Counter((t.key, t.number) for t in trials if t.model != RECORDED and t.verdict.status != "skip")
    for ((_, path, case), number), seen in times.items():
        if seen > 1:
            raise InputError(f"Trial {number} of {case} ({path}) is in {seen} shards. {remedy}")
    distinct = list({(trial.key, trial.number): trial for trial in trials}.values())
    if len(distinct) < planned:
        raise InputError(f"The shards hold {len(distinct)} of the run's {planned} trials: some are missing. {remedy}")
    return distinct
