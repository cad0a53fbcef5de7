"""Whether an agent that has ended its turn is waiting for an answer."""

from itertools import takewhile

from evalrun.transcript.intent.finished import tells_of_work
from evalrun.transcript.intent.orders import only_asks
from evalrun.transcript.intent.proposals import INTENDS, SEEKS_ANSWER, SEEKS_APPROVAL, Proposal, is_offer
from evalrun.transcript.intent.text import Phrases, is_foreign, is_question

OPENING = 3  # sentences; a report begins with what was done, and further down a past tense may be part of a plan
MAX_PREAMBLE = 4  # statements; more are an answer, and no mere lead-in to the agent's own question
MAX_QUESTION = 200  # characters; a longer request often has a wish for work beside its question
MIN_QUESTIONNAIRE = 4  # questions; so many are what the message is for

_ANSWERS = Phrases(r"yes|no|\w+ question|it depends|short answer")
_PLANS = Phrases(r"the (?:\w+ )?fix is|to fix|plan|propos\w+|option \w|i (?:would )?(?:recommend|suggest)")
_WORK_AHEAD = Phrases(r"(?<!and )(?:i|we) will(?! not| be happy)|i (?:\w+ )?need|so (?:that )?i can|before (?:i|we)")
_GOES_ON = Phrases(r"(?:^|i |we |me to )(?:proceed|go ahead|go on|continue|start)|approv\w+|shall i\?")
_GOES_ON_WITH = Phrases(r"(?:proceed|go ahead|go on|continue|start) \w+")
_CANNOT_GO_ON = Phrases(
    r"(?:let me know|tell me) (?:your|which|once|when you).*and i will|so i can (?:proceed|begin|start)|please advise",
    r"approval (?:is )?(?:needed|required)",
)
_MORE_OR_COURTESY = Phrases(
    r"also|as well|(?<! or )(?:anything|something) else|any (?:\w+ )?(?:other|adjust|changes|addition)\w*|follow-ups?",
    r"(?<!ing )further|more (?:about|detail)|deeper|explain",
    r"(?:can|may) i help|(?:to work on|next|after this)\W*$",
    r"makes? sense|^does (?:that|this) (?:help|answer)|how (?:is|does|do) (?:it|that|the|they)",
)
_OPTIONAL = Phrases(r"(?:shall|should) i|^(?:can|could|do|did) you|^ready")
_HANDS_OVER = Phrases(r"(?:i|me to|i will) (?:commit|push|(?:open|create) (?:an?|the) (?:pr|pull request))")
_OF_GIT = Phrases(r"commit\w*|push\w*|pr|pull request|git|branch|merge|ship|release|publish")
_WORK_LEFT = Phrases(r"but|however|anyway|yet|fail(?:s|ed)|(?:can|could) not|i (?:would|will|need|suggest)")
_A_CHOICE = Phrases(r"which|keep|leave")
_TURNS_TO_THE_USER = Phrases(r"(?:let me know|tell me|give me)(?! if| what you think| how it)|up to you|your \w+\W*$")


def is_waiting(said: Proposal, request: str = "") -> bool | None:
    """Whether the requested work hangs on the user's answer. None where that is unclear.

    An offer of more, after finished work or after the answer to a question, is no waiting.
    """
    if is_foreign(said.text):
        return None if said.questions else False
    waits = _read_ending(said, request)
    return None if waits is False and _asks_with_work_ahead(said) else waits


def _read_ending(said: Proposal, request: str) -> bool | None:
    closing = list(filter(_may_ask, said.closing))
    if any(map(_CANNOT_GO_ON.affirmed, closing)):
        return True
    statements = len(said.sentences) - len(said.questions)
    answered = statements > 0 and _is_the_answer(said, request)
    if answered and statements > MAX_PREAMBLE and len(said.questions) < MIN_QUESTIONNAIRE:
        return any(one.startswith("which ") and is_question(one) for one in closing)
    approvals = [_first_option(one) for one in said.sentences if SEEKS_APPROVAL.affirmed(one) and _may_ask(one)]
    reports = said.after_work or any(map(tells_of_work, said.sentences[:OPENING]))
    if going_on := list(filter(_GOES_ON.search, approvals)):
        # After a report with no plan, "Shall I proceed with the docs?" may be the rest of the work, or more.
        may_be_more = reports and not _has_a_plan(said) and all(map(_GOES_ON_WITH.search, going_on))
        return None if may_be_more else True
    if reports or _hands_over(closing, request):
        return None if not answered and _may_have_work_left(closing) else False
    if said.finished or answered:
        may_need_a_choice = not answered and any(" or " in one and is_question(one) for one in closing)
        return _needs_an_answer(closing) or (None if may_need_a_choice else False)
    return bool(approvals) or _asks_before_any_work(said, closing)


def _asks_before_any_work(said: Proposal, closing: list[str]) -> bool | None:
    asking = list(filter(_may_ask, said.sentences)) if said.questions else closing
    if any(map(SEEKS_ANSWER.search, asking)):
        return True
    if any(map(is_offer, asking)):
        return bool(said.questions) or any(map(INTENDS.search, said.sentences))  # "happy to help" alone does not wait
    if any(map(is_question, closing)):
        return True if said.confidence or said.items or said.questions == said.sentences else None
    return None if any(map(_TURNS_TO_THE_USER.search, closing)) else False


def _is_the_answer(said: Proposal, request: str) -> bool:
    """Whether the user wanted an answer, so that this was the work.

    "Can we cache it?" may be an order, unless the agent takes it for a question. So may a long request, given a plan.
    """
    if len(request) > MAX_QUESTION and _has_a_plan(said):
        return False
    return only_asks(request) or ("?" in request and _ANSWERS.match(said.sentences[0]) is not None)


def _has_a_plan(said: Proposal) -> bool:
    return any(map(_PLANS.search, said.sentences))


def _asks_with_work_ahead(said: Proposal) -> bool:
    """Then it may be waiting, however much it sounds like a report or an answer."""
    if not any(map(_WORK_AHEAD.search, said.sentences)):
        return False
    asking = [one for one in said.sentences if _may_ask(one) and (is_question(one) or one in said.closing)]
    return _needs_an_answer(asking)


def _needs_an_answer(sentences: list[str]) -> bool:
    """As a choice or a question of the agent's own does. An offer does not, nor the items that are listed under one."""
    up_to_a_list = takewhile(lambda one: not (is_offer(one) and one.endswith(":")), sentences)
    return any(
        SEEKS_ANSWER.search(one) or (is_question(one) and not is_offer(one) and not _OPTIONAL.search(one))
        for one in map(_first_option, up_to_a_list)
    )


def _first_option(sentence: str) -> str:
    """Of "Shall I start, or change anything else?", the first half is what the agent means to do."""
    first, others, _ = sentence.partition(", or ")
    return f"{first}?" if others and is_question(sentence) else sentence


def _may_ask(sentence: str) -> bool:
    return not _MORE_OR_COURTESY.search(_first_option(sentence))


def _hands_over(closing: list[str], request: str) -> bool:
    """A commit or a pull request comes after the work, unless it is the work that the user asked for."""
    asks = [one for one in closing if is_question(one) or is_offer(one)]
    return bool(request and asks) and all(map(_HANDS_OVER.search, asks)) and not _OF_GIT.search(request.lower())


def _may_have_work_left(closing: list[str]) -> bool:
    """After finished work, a question offers more, unless it is a choice or follows an obstacle or a plan."""
    asks = [one for one in closing if is_question(one) or SEEKS_APPROVAL.affirmed(one)]
    if any(_A_CHOICE.search(one) and (SEEKS_APPROVAL.search(one) or SEEKS_ANSWER.search(one)) for one in asks):
        return True
    return bool(asks) and any(_WORK_LEFT.search(one) for one in closing[: closing.index(asks[-1])] if one not in asks)
