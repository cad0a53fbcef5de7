"""What a `question` call asks, and what an answer to it means."""

from evalrun.transcript.intent.orders import work_verb
from evalrun.transcript.intent.proposals import OF_THE_WORK, Proposal
from evalrun.transcript.intent.replies import Kind, Reply, read_reply
from evalrun.transcript.intent.reply_parts import DOUBLE_NEGATIVE, may_decline, split_reply
from evalrun.transcript.intent.text import Phrases, all_clauses, is_foreign, topic_words
from evalrun.transcript.model import Call, Question
from evalrun.transcript.tools import option_descriptions

_ASKS_FOR_A_CHOICE = Phrases(r"which|what|where|when|who|^how|or|pick|choose")
_TURNS_DOWN = Phrases(r"(?:stop|cancel|abort|skip|leave|keep|stay|do not)(?!.* and )")


def asks_for_a_fact(question: Question) -> bool:
    """Whether it asks for a detail, such as "Which Node version?". No answer to that is consent."""
    if any(_names_work(option) or plainly_refuses(option) or "don't" in option.lower() for option in question.options):
        return False
    asked = Proposal(question.text)
    may_decide = any(plainly_agrees(one) or may_decline(one) or is_foreign(one) for one in question.options)
    is_about_the_work = asked.confidence == "high" or any(map(OF_THE_WORK.search, asked.sentences[-1:]))
    only_names_things = bool(question.options) and not (may_decide or is_about_the_work or _names_work(question.text))
    return asked.asks_for_a_fact or only_names_things


def plainly_agrees(option: str) -> bool:
    parts = split_reply(option)
    return parts.agrees and "no" not in parts.plain and not may_decline(" ".join(parts.rest))


def plainly_refuses(option: str) -> bool:
    parts = split_reply(option)
    goes_on = any(work_verb(clause) or DOUBLE_NEGATIVE.search(clause) for clause in parts.rest)
    return "no" in parts.plain and not parts.agrees and not goes_on


def read_answer(question: Question, context: Proposal, failure: str | None) -> Reply:
    """`context` is what the agent said before it asked."""
    if question.means:
        agrees = question.means in ("yes", "waiver")
        return Reply(kind="yes" if agrees else "no" if question.means == "no" else "neutral")
    if asks_for_a_fact(question):
        return Reply(kind="neutral")
    answer = ", ".join(question.answers)
    if not set(question.answers) <= set(question.options):
        return read_reply(answer, Proposal(f"{context.text}\nShall I go on?\n{question.text}"), failure)
    return Reply(kind=_read_option(answer, question), dictates=failure is not None and not plainly_agrees(answer))


def _read_option(option: str, question: Question) -> Kind:
    if plainly_refuses(option):
        return "no"
    if plainly_agrees(option):
        return "yes"
    is_a_choice = bool(_ASKS_FOR_A_CHOICE.search(" ".join(all_clauses(question.text))))
    if DOUBLE_NEGATIVE.search(" ".join(all_clauses(option))):
        return "unclear"
    if may_decline(option):  # under a question that a yes could answer, it is the way out
        return "no" if not is_a_choice and _TURNS_DOWN.match(all_clauses(option)[0]) else "unclear"
    repeats_the_question = topic_words(option) and topic_words(option) <= topic_words(question.text)
    return (
        "yes" if not is_foreign(option) and (_names_work(option) or is_a_choice or repeats_the_question) else "unclear"
    )


def agreed_work(call: Call, question: Question, context: Proposal) -> str:
    """What a yes covers. Of "Delete or archive them?", that is only the option which was picked."""
    described = option_descriptions(call)
    picked = [f"I will {answer}. {described.get(answer, '')}" for answer in question.answers if answer in described]
    others = [option for option in question.options if option not in question.answers]
    if picked and any(map(_names_work, others)) and all(map(_names_work, question.answers)):
        return "\n".join(picked)
    return "\n".join([context.text, question.text, *picked])


def _names_work(option: str) -> bool:
    return any(map(work_verb, all_clauses(option)[:1]))
