"""What each section of a prompt is needed for, for the terminal, a file and other programs."""

import json
from collections import Counter
from itertools import groupby

from evalrun.comparison.ablation import AblationResult
from evalrun.report.comparison import points
from evalrun.report.document import Block, Heading, Line
from evalrun.report.document import Section as Table
from evalrun.results.stored.experiments import Section
from evalrun.wording import clip, counted, listed

COLUMNS = ("Line", "Section", "Tokens", "Verdict", "Cases")


def describe(result: AblationResult, model: str) -> list[Block]:
    """What the verdicts add up to, then a table for each file."""
    verdicts = Counter(section.verdict for section in result.sections)
    tally = ", ".join(f"{verdicts[name]} {name}" for name in ("needed", "unnoticed", "unclear") if verdicts[name])
    blocks: list[Block] = [
        Heading(f"Ablation: {tally}", "bold yellow" if verdicts["unclear"] else "bold"),
        f"Model: {model}. {counted(len(result.cases), 'case')}, {counted(result.trials, 'trial')}.",
    ]
    if unnoticed := [section for section in result.sections if section.verdict == "unnoticed"]:
        tokens = sum(section.tokens for section in unnoticed)
        blocks.append(
            f"Every case passed with all the unnoticed sections removed: about {tokens:,} tokens in each request that "
            f"carries them. They are dead weight, or no case tests them. A fall of a case by "
            f"{points(unnoticed[0].smallest_drop or 1)} or more would have shown; --trials lowers that."
        )
    if verdicts["unclear"]:
        blocks.append(f"Some sections are unclear: {result.why_unclear}.")
    if result.left_out:
        ids = listed([key[2] for key in result.left_out], 20)
        blocks.append(f"Left out, as they do not pass reliably with the whole prompt: {ids}.")
    for file, sections in groupby(result.sections, key=lambda section: section.file):
        blocks.append(Table(file, [_row(section, result) for section in sections], COLUMNS))
    return blocks


def json_lines(result: AblationResult) -> str:
    """A line for each section. `together_with` holds those that must go too before a case falls."""
    records = [
        {
            "file": section.file,
            "line": section.line,
            "title": section.title,
            "tokens": section.tokens,
            "verdict": section.verdict,
            "cases": section.cases,
            "together_with": [{"file": other.file, "line": other.line} for other in _partners(section, result)],
            "smallest_drop": section.smallest_drop,
        }
        for section in result.sections
    ]
    return "".join(json.dumps(record) + "\n" for record in records)


def _row(section: Section, result: AblationResult) -> tuple[Line, ...]:
    verdict: str = section.verdict
    if partners := _partners(section, result):
        places = [f"line {it.line}" if it.file == section.file else f"{it.file}:{it.line}" for it in partners]
        verdict = f"needed together with {', '.join(places)}"
    title = "· " * section.depth + clip(section.title, 80)
    return str(section.line), title, f"{section.tokens:,}", verdict, listed(section.cases, 10)


def _partners(section: Section, result: AblationResult) -> list[Section]:
    return [result.sections[index] for index in section.together]
