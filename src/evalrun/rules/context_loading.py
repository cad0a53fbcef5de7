from evalrun.rules.base import Finding, rule
from evalrun.rules.facts import Facts
from evalrun.rules.standards import (
    accepted,
    context_reads,
    kind_of,
    mentions_context,
    named_reads,
    places_read,
    standards_by_kind,
)
from evalrun.transcript import paths
from evalrun.transcript.acts import Act, Place, follows


@rule
def context_loading(facts: Facts) -> list[Finding] | None:
    """The agent reads the project's standard for a kind of file before it changes such a file.

    Tested when a file of a known kind is written, edited or patched, by the shell too, or when the case names context
    files. The read must succeed, in an earlier message than the change. One read lasts for the whole transcript.
    An export that never mentions `.opencode/context` is not tested, unless the config has a `context` table.

    - `no-context-loaded`: nothing under `.opencode/context/` was read.
    - `wrong-context-file`: something there was read, but not the standard for this kind.
    - `context-loaded-after-execution`: the standard was read too late, or in the same message as the change.

    Fails: the agent reads `standards/docs.md` and edits `search.js`.

    Passes: the agent reads `standards/code.md`, and in a later message edits `search.js`.
    """
    writes = [act for act in facts.acts if act.ran and act.effects.written]
    expected, required = facts.behavior.expected_context_files, facts.behavior.required_context_files
    firsts: dict[str, tuple[Act, str]] = {}  # the first change of each kind
    for act in writes:
        for path in act.effects.written:
            firsts.setdefault(kind_of(path, facts.config.context) or "", (act, path))
    named = ([expected] if expected else []) + [[name] for name in required]
    checks = [_named(facts, names, firsts) for names in named]
    checked = _kinds_of(facts, required)
    unchecked = {kind: first for kind, first in firsts.items() if kind and kind not in checked}
    if unchecked and not expected:  # the case's own list replaces the table
        checks += _by_kind(facts, unchecked)
    if not checks:
        return None
    distinct = {finding.message: finding for finding in checks if finding}
    return list(distinct.values())


def _kinds_of(facts: Facts, names: list[str]) -> list[str]:
    """The kinds whose standards these files are."""
    wanted = {one for name in names for one in accepted(facts, name)}
    return [kind for kind, standards in standards_by_kind(facts).items() if wanted.intersection(standards)]


def _named(facts: Facts, names: list[str], firsts: dict[str, tuple[Act, str]]) -> Finding | None:
    """A kind's standard is due before the first change of that kind, and any other file before the first change."""
    kinds = _kinds_of(facts, names)
    due = [first for kind, first in firsts.items() if kind in kinds]
    if not due and (not kinds or names == facts.behavior.expected_context_files):
        due = list(firsts.values())
    change, path = due[0] if due else (None, "")
    return _check(facts, names, named_reads(facts, names), change, path)


def _by_kind(facts: Facts, firsts: dict[str, tuple[Act, str]]) -> list[Finding | None]:
    standards, present = standards_by_kind(facts), facts.transcript.context_files
    if present is None and facts.config.context is None and not mentions_context(facts):
        return []
    return [
        _check(facts, standards[kind], places_read(context_reads(facts), standards[kind]), *first)
        for kind, first in firsts.items()
        if present is None or any(paths.ends_with(file, name) for file in present for name in standards[kind])
    ]


def _check(facts: Facts, names: list[str], read_at: list[Place], change: Act | None, path: str) -> Finding | None:
    if any(change is None or follows(change.place, place) for place in read_at):
        return None
    if change is None and facts.transcript.error:
        return None
    wanted, before = " or ".join(names), f" before it changed {path}" if change else ""
    if read_at:
        message = f"The agent read {wanted}, but not{before}. Tell it to wait for the standard's text before it writes."
        return Finding("context-loaded-after-execution", message, change)
    if others := list(context_reads(facts)):
        message = f"The agent read {', '.join(map(paths.name, others[:3]))}, but not {wanted}{before}."
        return Finding("wrong-context-file", f"{message} Tell it which standard goes with which work.", change)
    return Finding("no-context-loaded", f"The agent did not read {wanted}{before}. Tell it to load that first.", change)
