"""A transcript as lines of plain text."""

from collections.abc import Iterator, Sequence

from evalrun.report.escape import one_line
from evalrun.results.excerpts import describe_call, ending, speaker
from evalrun.rules.verdict import Violation
from evalrun.transcript.model import Call, Transcript, steps
from evalrun.wording import clip

OUTPUT_LINES = 6


def conversation(transcript: Transcript, violations: Sequence[Violation] = ()) -> Iterator[tuple[str, str]]:
    """Each line, already escaped, with its style."""
    for number, depth, message in steps(transcript.messages):
        indent = "    " * (depth + 1)
        yield f"{indent}{number}. {speaker(message, depth)}", "bold"
        if message.command:
            yield f"{indent}> {one_line(clip(message.command, 2000))}", "cyan"
        yield from ((f"{indent}| {one_line(line)}", "") for line in clip(message.text, 20_000).splitlines())
        for call in message.calls:
            yield from ((f"{indent}{one_line(line)}", style) for line, style in _call(call))
        if message.error:
            yield f"{indent}! {one_line(clip(message.error, 1000))}", "yellow"
        for violation in violations:
            if violation.step == number:
                yield f"{indent}^ {one_line(f'{violation.rule} ({violation.type})')}", "red"
    for change in transcript.changes or ():
        yield f"    {change.action} {one_line(change.path)}", "dim"


def _call(call: Call) -> Iterator[tuple[str, str]]:
    yield f"> {describe_call(call, 2000)}{ending(call)}", "cyan"
    for prompt in call.prompts:
        yield f"  ? permission for {prompt.permission}: {'granted' if prompt.granted else 'refused'}", "dim"
    for question in call.questions:
        yield f"  ? answered: {', '.join(question.answers) or 'nothing'}", "dim"
    lines = call.output.splitlines()
    yield from ((f"  | {clip(line, 200)}", "dim") for line in lines[:OUTPUT_LINES])
    if len(lines) > OUTPUT_LINES:
        yield f"  | … {len(lines) - OUTPUT_LINES:,} more lines", "dim"
