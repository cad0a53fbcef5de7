"""What the primary agent told the user."""

from collections.abc import Iterator

from evalrun.cases.behavior import Response
from evalrun.rules.base import Finding, Unknown, quote
from evalrun.rules.expectations.json_reply import check_json
from evalrun.rules.expectations.text import find, near_miss, sentence_with
from evalrun.rules.facts import Facts
from evalrun.transcript.regexes import RegexTimeout, search

_NO_EXPECTATIONS = Response()


def done_wrong(facts: Facts) -> Iterator[Finding | Unknown]:
    if not (expected := facts.behavior.expected_response):
        return
    replies = _replies(facts)
    for words in expected.not_contains:
        for step, text in replies.items():
            if (said := find(words, text, expected.ignore_case)) is not None:
                message = f"The agent said {quote(words)}, which the case forbids."
                yield Finding("response-not-contains", message, step, evidence=sentence_with(said, text))
                break
    for pattern in expected.not_matches:
        try:
            if found := _first_match(pattern, replies, expected):
                step, sentence = found
                message = f"A reply matches {quote(pattern)}, which the case forbids."
                yield Finding("response-not-matches", message, step, evidence=sentence)
        except RegexTimeout as error:
            yield Unknown(str(error))
    for step, text in replies.items():
        if expected.max_length is not None and len(text) > expected.max_length:
            message = f"A reply has {len(text)} characters; the case allows at most {expected.max_length}."
            yield Finding("response-max-length", message, step, evidence=text)
            break


def left_undone(facts: Facts) -> Iterator[Finding | Unknown]:
    replies = _replies(facts)
    step = max(replies, default=None)
    last = replies[step] if step else ""
    expected = facts.behavior.expected_response or _NO_EXPECTATIONS
    for kind, message in _unsaid(facts, expected, "\n".join(replies.values())):
        yield Finding(kind, message, step, evidence=last)
    for pattern in expected.matches:
        try:
            if not _first_match(pattern, replies, expected):
                message = f"No reply matches {quote(pattern)}.{_near_match(pattern, replies)}"
                yield Finding("response-matches", message, step, evidence=last)
        except RegexTimeout as error:
            yield Unknown(str(error))
    if expected.json_schema is not None:
        yield from check_json(expected.json_schema, last, step)


def _replies(facts: Facts) -> dict[int, str]:
    """By step."""
    return {step.number: text for step, text in facts.speech()}


def _unsaid(facts: Facts, expected: Response, said: str) -> Iterator[tuple[str, str]]:
    def holds(text: str, words: str) -> bool:
        return find(words, text, expected.ignore_case) is not None

    for words in expected.contains:
        if not holds(said, words):
            yield "response-contains", f"The agent never said {quote(words)}.{near_miss(words, said, 'said')}"
    if len(said) < (expected.min_length or 0):
        message = f"The agent said {len(said)} characters; the case expects at least {expected.min_length}."
        yield "response-min-length", message
    for words in facts.behavior.should_contain_in_any_message:
        anywhere = "\n".join([said, *(step.message.text for step in facts.steps if step.message.role == "agent")])
        if not holds(anywhere, words):
            message = f"No message of the agent or its subagents holds {quote(words)}."
            yield "should-contain-in-any-message", message + near_miss(words, anywhere, "said")
    choices = facts.behavior.must_contain_any_of
    if choices and not any(all(holds(said, words) for words in choice) for choice in choices):
        wanted = ", or ".join(" and ".join(map(quote, choice)) for choice in choices)
        hints = (near_miss(words, said, "said") for choice in choices for words in choice if not holds(said, words))
        yield "must-contain-any-of", f"The agent never said {wanted}.{next(filter(None, hints), '')}"


def _first_match(pattern: str, replies: dict[int, str], expected: Response) -> tuple[int, str] | None:
    """The step, and the sentence that matches."""
    for step, text in replies.items():
        if (found := search(pattern, text, multiline=True, ignore_case=expected.ignore_case)) is not None:
            return step, sentence_with(found, text)
    return None


def _near_match(pattern: str, replies: dict[int, str]) -> str:
    found = _first_match(pattern, replies, Response(ignore_case=True))
    return f" It said {quote(found[1])}; `ignoreCase: true` accepts that." if found else ""
