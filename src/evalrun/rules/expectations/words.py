"""What the primary agent told the user. Text is compared in its letter case."""

from collections.abc import Iterator

from evalrun.rules.base import Finding, quote, shorten
from evalrun.rules.facts import Facts


def done_wrong(facts: Facts) -> Iterator[Finding]:
    response = facts.behavior.expected_response
    for words in response.not_contains if response else []:
        for visit, text in [(visit, text) for visit, text in facts.speech() if words in text][:1]:
            near = shorten(text[max(0, text.index(words) - 60) :])
            message = f"The agent said {quote(words)}, which the case forbids."
            yield Finding("response-not-contains", message, visit.step, evidence=near)


def left_undone(facts: Facts) -> Iterator[Finding]:
    behavior, speech = facts.behavior, list(facts.speech())
    said = "\n".join(text for _, text in speech)
    step, last = (speech[-1][0].step, shorten(speech[-1][1])) if speech else (None, "")
    if response := behavior.expected_response:
        for words in response.contains:
            if words not in said:
                yield Finding("response-contains", f"The agent never said {quote(words)}.", step, evidence=last)
        if len(said) < (response.min_length or 0):
            message = f"The agent said {len(said)} characters; the case expects at least {response.min_length}."
            yield Finding("response-min-length", message, step, evidence=last)
    anywhere = "\n".join([said, *(visit.message.text for visit in facts.visits if visit.message.role == "agent")])
    for words in behavior.should_contain_in_any_message:
        if words not in anywhere:
            message = f"No message of the agent or its subagents holds {quote(words)}."
            yield Finding("should-contain-in-any-message", message, step, evidence=last)
    if (sets := behavior.must_contain_any_of) and not any(all(words in said for words in one) for one in sets):
        choices = ", or ".join(" and ".join(map(quote, one)) for one in sets)
        yield Finding("must-contain-any-of", f"The agent never said {choices}.", step, evidence=last)
