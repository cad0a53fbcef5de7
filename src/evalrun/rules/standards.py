"""Which standard a file needs, and which standards the agent has read."""

import re

from evalrun.cases.config import STANDARDS, ContextKind
from evalrun.rules.facts import Facts
from evalrun.transcript import globs, paths, source_code
from evalrun.transcript.acts import Place

CONTEXT = ".opencode/context/"
SCRATCH = ".tmp/"  # an agent's notes to itself are no documentation

_DOCS = frozenset({"md", "mdx", "rst"})
_MENTION = re.compile(r"\.opencode[/\\]context")


def kind_of(path: str, table: dict[str, ContextKind] | None) -> str | None:
    if table is not None:
        return next((name for name, kind in table.items() if globs.matches(path, kind.paths)), None)
    is_named_as_test = source_code.TEST_NAME.fullmatch(paths.name(path))
    if source_code.is_source(path):
        return "tests" if is_named_as_test or source_code.TEST_FOLDER.search(path) else "code"
    if source_code.extension(path) in _DOCS and f"/{SCRATCH}" not in f"/{path}":
        return "tests" if is_named_as_test else "docs"
    return None


def mentions_context(facts: Facts) -> bool:
    """Whether anything in the conversation shows that the project has context files."""
    texts = [text for step in facts.steps for text in (step.message.text, *step.message.loaded)]
    for act in facts.acts:
        call = act.call
        texts += (call.path, call.command, call.output, *call.loaded, *act.effects.written)
        if call.tool in ("glob", "task"):
            texts.append(str(call.input))
    return any(_MENTION.search(text) for text in texts if ".opencode" in text)


def standards_by_kind(facts: Facts) -> dict[str, list[str]]:
    table = facts.config.context
    return STANDARDS if table is None else {name: kind.standards for name, kind in table.items()}


def accepted(facts: Facts, named: str) -> list[str]:
    """A case that names one file of a kind accepts the others too."""
    named = named.replace("\\", "/").strip()
    for row in standards_by_kind(facts).values():
        if any(paths.ends_with(named, standard) or paths.ends_with(standard, named) for standard in row):
            return [named, *row]
    return [named]


def context_reads(facts: Facts) -> dict[str, list[Place]]:
    return {path: places for path, places in facts.reads.items() if f"/{CONTEXT}" in f"/{path}"}


def places_read(reads: dict[str, list[Place]], names: list[str]) -> list[Place]:
    return [place for path, at in reads.items() if any(paths.ends_with(path, name) for name in names) for place in at]


def named_reads(facts: Facts, names: list[str]) -> list[Place]:
    """Where any of the files that a case names was read. A bare name must be under the context folder."""
    wanted = [one for name in names for one in accepted(facts, name)]
    elsewhere = [name for name in names if "/" in name or name in facts.reads]
    return places_read(context_reads(facts), wanted) + places_read(facts.reads, elsewhere)
