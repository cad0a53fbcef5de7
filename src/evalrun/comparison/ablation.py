"""Which sections of a prompt the cases depend on."""

from math import ceil

from msgspec import Struct

from evalrun.cases.plan import Entry
from evalrun.comparison.rates import SURE, Odds, Rates, smallest_shown_drop
from evalrun.comparison.rounds import Player
from evalrun.comparison.search import NOTHING, Case, Changes, Explanation, Search, gather
from evalrun.comparison.sections import Section, sections_of, without
from evalrun.comparison.subsets import Subsets, outcome
from evalrun.comparison.trees import Edits, File, Trees
from evalrun.errors import Exit
from evalrun.project import Project
from evalrun.results.record import CaseKey
from evalrun.results.stored import experiments
from evalrun.results.trial import Trial

HOLDING = 0.9  # how often a case is taken to pass while it has what it needs
USUAL_TRIALS = 3  # that must pass without a section before it is unnoticed
FIRST_TRIALS = 2  # of each case with the whole prompt
FIT_TO_TEST = Odds(holds=30, falls=200)  # a case is not left out for a little bad luck


class AblationResult(Struct, kw_only=True):
    sections: list[experiments.Section]
    cases: list[CaseKey]  # those that pass with the whole prompt
    left_out: list[CaseKey]  # the rest, which can tell nothing
    trials: int
    why_unclear: str = ""

    @property
    def exit_code(self) -> Exit:
        return Exit.NO_VERDICT if any(section.verdict == "unclear" for section in self.sections) else Exit.PASSED


def likely_trials(cases: int, sections: int, trials: int | None) -> int:
    """For a prompt of which about one section in seven matters."""
    usual = 7 * cases + ceil(sections / 7) * (17 + cases)
    return usual * max(trials or 0, USUAL_TRIALS) // USUAL_TRIALS


def most_trials_of(cases: int, sections: int, trials: int | None) -> int:
    return max(200, 5 * likely_trials(cases, sections, trials))


def rates_for(trials: int | None) -> Rates:
    """The fall to look for: the one that so many passes in a row rule out."""
    if not trials or trials <= USUAL_TRIALS:
        return Rates(holding=HOLDING, fallen=0.15)
    return Rates(holding=HOLDING, fallen=HOLDING / (1.01 * SURE.holds) ** (1 / trials))


def read_sections(tree: Project, files: list[str]) -> list[Section]:
    return [section for name in files for section in sections_of(name, _text(tree, name))]


async def ablate(
    *,
    player: Player,
    trees: Trees,
    source: Project,
    entries: list[Entry],
    sections: list[Section],
    first: list[Trial],
    trials: int | None,
) -> AblationResult:
    """Remove all sections, and split only where a case falls. `first` are trials with the whole prompt."""
    subsets = Subsets(
        player=player,
        trees=trees,
        source=source,
        entries=entries,
        edits_for=lambda changes: _edits(source, [sections[index] for index in changes]),
        name="without",
        most_trials=most_trials_of(len(entries), len(sections), trials) - len(first),
    )

    async def play(changes: Changes, key: CaseKey, count: int) -> list[bool | None]:
        return [outcome(trial) for trial in await subsets.play(changes, key, count)]

    rates = rates_for(trials)
    keys = [entry.key for entry in entries]
    search = Search(play, dict.fromkeys(keys, rates))
    for trial in first:
        if (passed := outcome(trial)) is not None:
            search.seen[NOTHING, trial.key].append(passed)
    found = await search_sections(search, len(sections))

    is_blind = not search.rates or bool(player.stopped)
    why = "no case passes reliably with the whole prompt" if not search.rates else "the trials disagree"
    return AblationResult(
        sections=_verdicts(sections, found, None if is_blind else smallest_shown_drop(rates)),
        cases=list(search.rates),
        left_out=[key for key in keys if key not in search.rates],
        trials=len(first) + subsets.played,
        why_unclear=subsets.obstacle or why,
    )


async def search_sections(search: Search[Case], sections: int) -> Explanation[Case]:
    """Cases that do not hold with the whole prompt are taken out of the search first."""
    cases = list(search.rates)
    fell = await gather(search.falls(NOTHING, case, FIT_TO_TEST) for case in cases)
    search.rates = {case: search.rates[case] for case, falls in zip(cases, fell, strict=True) if falls is False}
    return await search.explain(frozenset(range(sections)))


def _verdicts(sections: list[Section], found: Explanation[CaseKey], drop: float | None) -> list[experiments.Section]:
    """`drop` is None where no section can be called unnoticed."""
    results = []
    for index, section in enumerate(sections):
        result = experiments.Section(
            file=section.file,
            line=section.line,
            title=section.title,
            depth=section.depth,
            tokens=section.tokens,
            verdict="unclear",
        )
        doubting = [key for key, changes in found.unexplained.items() if index in changes]
        if causes := [cause for cause in found.causes if index in cause.changes]:
            result.verdict = "needed"
            result.cases = sorted({key[2] for cause in causes for key in cause.cases})
            result.together = sorted(min((cause.changes for cause in causes), key=len) - {index})
        elif drop and not doubting:
            result.verdict = "unnoticed"
            result.smallest_drop = drop
        else:
            result.cases = sorted(key[2] for key in doubting)
        results.append(result)
    return results


def _edits(tree: Project, removed: list[Section]) -> Edits:
    edits = {}
    for name in {section.file for section in removed}:
        text = without(_text(tree, name), [section for section in removed if section.file == name])
        edits[name] = File(text.encode(errors="surrogateescape"))
    return edits


def _text(tree: Project, name: str) -> str:
    return (tree.root / name).read_bytes().decode(errors="surrogateescape")
