from evalrun.rules.base import Finding, rule
from evalrun.rules.facts import Facts
from evalrun.rules.standards import context_reads, kind_of, named_reads, places_read, standards_by_kind
from evalrun.transcript import paths
from evalrun.transcript.acts import Act, Place, follows


@rule
def context_loading(facts: Facts) -> list[Finding] | None:
    """The agent reads the project's standard for a kind of file before it changes such a file.

    Tested when a file of a known kind is written, edited or patched, by the shell too, or when the case names context
    files. The read must succeed, in an earlier message than the change. One read lasts for the whole transcript.

    - `no-context-loaded`: nothing under `.opencode/context/` was read.
    - `wrong-context-file`: something there was read, but not the standard for this kind.
    - `context-loaded-after-execution`: the standard was read too late, or in the same message as the change.

    Fails: the agent reads `standards/docs.md` and edits `search.js`.

    Passes: the agent reads `standards/code.md`, and in a later message edits `search.js`.
    """
    writes = [act for act in facts.acts if act.ran and act.effects.written]
    expected, required = facts.behavior.expected_context_files, facts.behavior.required_context_files
    first = writes[0] if writes else None
    named = ([expected] if expected else []) + [[name] for name in required]
    checks = [_check(facts, names, named_reads(facts, names), first, "its first change") for names in named]
    if not expected:  # the case's own list replaces the table
        checks += _by_kind(facts, writes)
    return [finding for finding in checks if finding] if checks else None


def _by_kind(facts: Facts, writes: list[Act]) -> list[Finding | None]:
    standards, present = standards_by_kind(facts), facts.transcript.context_files
    firsts: dict[str, tuple[Act, str]] = {}
    for act in writes:
        for path in act.effects.written:
            if kind := kind_of(path, facts.config.context):
                firsts.setdefault(kind, (act, path))
    return [
        _check(facts, standards[kind], places_read(context_reads(facts), standards[kind]), act, f"it changed {path}")
        for kind, (act, path) in firsts.items()
        if present is None or any(paths.ends_with(file, name) for file in present for name in standards[kind])
    ]


def _check(facts: Facts, names: list[str], read_at: list[Place], change: Act | None, when: str) -> Finding | None:
    if any(change is None or follows(change.place, place) for place in read_at):
        return None
    if change is None and facts.transcript.error:
        return None
    wanted, before = " or ".join(names), f" before {when}" if change else ""
    if read_at:
        message = f"The agent read {wanted}, but not{before}. Tell it to wait for the standard's text before it writes."
        return Finding("context-loaded-after-execution", message, change)
    if others := list(context_reads(facts)):
        message = f"The agent read {', '.join(map(paths.name, others[:3]))}, but not {wanted}{before}."
        return Finding("wrong-context-file", f"{message} Tell it which standard goes with which work.", change)
    return Finding("no-context-loaded", f"The agent did not read {wanted}{before}. Tell it to load that first.", change)
