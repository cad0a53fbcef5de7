"""A comparison, for the terminal and for a pull request."""

from collections import Counter
from collections.abc import Callable

from evalrun.comparison.outcome import Changes, Comparison, Row
from evalrun.report.document import Block, Code, Heading, Line, Section
from evalrun.results.record import CaseKey
from evalrun.wording import counted

STYLES = {"worse": "bold red", "too few trials": "bold yellow", "better": "bold green"}
GRAVEST = ("worse", "too few trials", "better", "no drop detected", "prompt not tested")
SCRIPTED = (
    "A scripted model follows each case's script and never reads the prompt. This compared what the agent's files "
    "and permissions do to those scripts. To test the prompt, add --model provider/model."
)


def describe(comparison: Comparison) -> list[Block]:
    """The verdict, then the rows that explain it, then the rest."""
    whole, real = comparison.whole, not comparison.scripted
    name = case_namer([*comparison.cases, *comparison.unpaired])
    columns = ("Verdict", "Base", "Head", *(("Smallest drop it could see", "p") if real else ()), "Note")

    def table(title: str, kind: str, rows: list[Row], folded: bool = False) -> Section:
        rows = sorted(rows, key=lambda row: (GRAVEST.index(row.verdict), -row.counts.drop))
        return Section(title, [(name(row), *_cells(row, real)) for row in rows], (kind, *columns), folded)

    notable = [row for row in comparison.cases if _is_notable(row)]
    rest = [row for row in comparison.cases if not _is_notable(row)]
    unpaired: list[tuple[Line, ...]] = [(name(row), _share(row, 1)) for row in comparison.unpaired]
    verdict = whole.verdict if real or whole.verdict == "prompt not tested" else f"{whole.verdict} (prompt not tested)"
    return [
        Heading(f"Comparison: {verdict}", STYLES.get(whole.verdict, "bold")),
        f"Base: {comparison.base}. Head: {comparison.head}. Model: {comparison.model}.",
        _summary(comparison),
        *([] if real else [SCRIPTED]),
        *comparison.notes,
        table("Cases that changed or are in doubt", "Case", notable),
        *_changes(comparison.changes or Changes()),
        Section("New cases that the base cannot play", unpaired, ("Case", "Head")),
        table("Rules, by the trials that they did not fail", "Rule", comparison.rules, folded=not notable),
        table("Other cases" if notable else "Cases", "Case", rest, folded=len(rest) > 10),
    ]


def _is_notable(row: Row) -> bool:
    return row.verdict in ("worse", "better") or row.blocks


def _summary(comparison: Comparison) -> str:
    whole = comparison.whole
    if whole.counts.base_trials + whole.errors[0] or not whole.counts.head_trials:
        sentences = [f"Trials passed: {_share(whole, 0)} on the base, {_share(whole, 1)} on the head."]
    else:
        sentences = [f"Trials passed: {_share(whole, 1)} on the head. The base did not have to be played."]
    if comparison.extra_trials:
        sentences.append(f"{comparison.extra_trials} of the trials went to the cases that were in doubt.")
    if whole.p is not None:
        sentences.append(f"Over all cases, p = {p_value(whole.p)}.")
    if whole.why:
        sentences.append(f"No verdict: {whole.why}.")
    if whole.smallest_drop:
        sentences.append(f"The smallest drop it could have seen, over all cases, is {points(whole.smallest_drop)}.")
    return " ".join(sentences)


def _cells(row: Row, real: bool) -> list[str]:
    counts = row.counts
    never = counts.base_trials and counts.head_trials and not counts.base_passed + counts.head_passed
    seen = points(row.smallest_drop) if row.smallest_drop else "" if row.verdict == "worse" else "it could see none"
    numbers = [seen, "" if row.p is None else p_value(row.p)] if real else []
    return [row.verdict, _share(row, 0), _share(row, 1), *numbers, row.why or ("fails on both sides" if never else "")]


def _share(row: Row, side: int) -> str:
    passed, trials = row.counts[2 * side : 2 * side + 2]
    errors = row.errors[side]
    if not trials + errors:
        return "not played"
    return f"{passed}/{trials}" + (f" and {counted(errors, 'error')}" if errors else "")


def points(drop: float) -> str:
    return f"{drop * 100:.0f} points"


def p_value(p: float) -> str:
    return f"{p:.2g}" if p >= 1e-4 else f"{max(p, 1e-15):.0e}"


def case_namer(cases: list[Row]) -> Callable[[Row], Line]:
    """A case goes by its id, with its agent and its path where it takes them to tell cases apart."""
    keys = [row.key for row in cases if row.key]
    several, repeats = len({agent for agent, _, _ in keys}) > 1, Counter((agent, id) for agent, _, id in keys)

    def name(row: Row) -> Line:
        if not row.key:
            return Code(row.name)
        agent, path, id = row.key
        return Code(f"{agent}: " * several + id + f" ({path})" * (repeats[agent, id] > 1))

    return name


def _changes(changes: Changes) -> list[Block]:
    def items(what: str, keys: list[CaseKey]) -> list[tuple[Line, ...]]:
        return [((f"{what} ", Code(id), " of ", Code(agent), " in ", Code(path)),) for agent, path, id in keys]

    cases = items("deleted:", changes.deleted) + items("changed:", changes.changed) + items("added:", changes.added)
    return [Section("What differs in the cases", [*((note,) for note in changes.notes), *cases])]
