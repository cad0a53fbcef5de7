"""Settles what each turn of a case means before it is played, where its words are plain."""

from collections.abc import Iterator

from msgspec.structs import replace

from evalrun.cases.turn import Turn
from evalrun.transcript.intent.limits import limit_on_action, read_limits, restricts
from evalrun.transcript.intent.replies import meaning_in_any_context
from evalrun.transcript.intent.waivers import read_waivers


def settle_turns(turns: list[Turn]) -> list[Turn]:
    """Give each plain turn its `means`. The others stay as they are, and are read beside what the agent said."""
    return [settled or turn for turn, settled in _settled(turns)]


def turn_warnings(turns: list[Turn]) -> Iterator[tuple[int, str]]:
    """The index of each turn that needs a line more, and the advice that gives the line."""
    if len(turns) == 1 and not turns[0].means and not read_waivers(turns[0].text).unclear:
        return  # most cases: an opening request is settled unless its waiver is in doubt
    for index, (turn, settled) in enumerate(_settled(turns)):
        if advice := _check_keys(turn) if settled else _how_to_settle(turn, index):
            yield index, f"turn {index + 1} {advice}"


def _settled(turns: list[Turn]) -> Iterator[tuple[Turn, Turn | None]]:
    waived = False
    for index, turn in enumerate(turns):
        settled = _settle(turn, opening=index == 0, waived=waived)
        yield turn, settled
        if settled:
            waived = "asking" in settled.lifted or (waived and "asking" not in settled.revokes)
        else:
            waived = waived or "asking" in read_waivers(turn.text).given


def _settle(turn: Turn, *, opening: bool, waived: bool) -> Turn | None:
    if turn.means:
        return turn
    has_keys = bool(turn.rules_out or turn.waives or turn.revokes)
    is_command = turn.text.lstrip().startswith("/")
    means = "request" if opening or is_command else meaning_in_any_context(turn.text)
    if has_keys:
        return replace(turn, means=means) if means else None
    waivers = read_waivers(turn.text, waived=waived)
    limits, remarks = read_limits(turn.text, agreeing=means == "yes")
    if not means or (waivers.unclear and not is_command) or (means == "yes" and any(map(restricts, remarks))):
        return None
    limits += filter(None, (limit_on_action(verb, turn.text) for verb in waivers.exceptions))
    return replace(
        turn,
        means=means,
        rules_out=[str(limit) for limit in limits],
        waives=sorted(waivers.given),
        revokes=[] if opening else sorted(waivers.revoked),
    )


def _how_to_settle(turn: Turn, index: int) -> str:
    unclear = sorted(read_waivers(turn.text).unclear)
    means = "request" if index == 0 else meaning_in_any_context(turn.text)
    if means and unclear:
        doubt = "the need to ask" if unclear[0] == "asking" else "the need to stop at a failure"
        where = "Write it as `prompts: [{text: ...}]` and add" if index == 0 else "Add"
        return f"may lift {doubt}. {where} `means: {means}`, with `waives: [{', '.join(unclear)}]` if it does."
    if means == "yes":
        return "may rule something out. Add `means: yes`, with `rulesOut: [FILE or COMMAND]` if it does."
    if means:
        return f"may take a waiver back. Add `means: {means}`, with `revokes: [asking]` if it does."
    return (
        "cannot be read without the agent's words before it. Add `means: request` if it asks for something new, "
        "`means: no` if it refuses, or `means: yes` if it agrees, with `rulesOut: [FILE or COMMAND]` for any exception."
    )


def _check_keys(turn: Turn) -> str:
    """`means` is final, so a limit or a waiver that stands only in the words is lost."""
    if not turn.means or turn.rules_out or turn.waives or turn.revokes:
        return ""
    limits, _ = read_limits(turn.text, agreeing=False)
    lost = sorted(read_waivers(turn.text).given - set(turn.lifted))
    lines = [f"`waives: [{', '.join(lost)}]`"] if lost else []
    if limits and turn.means != "no":
        entries = ", ".join(f'"{limit}"' for limit in limits)
        lines.append(f"`rulesOut: [{entries}]`")
    return f"has `means`, so its words are not read. To keep what they say, add {' and '.join(lines)}." if lines else ""
