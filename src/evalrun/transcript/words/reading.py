"""Takes a reply apart: the assent, the courtesy, a refusal or a question in each clause, and what is left."""

from msgspec import Struct

from evalrun.transcript.words import reply_phrases as said
from evalrun.transcript.words.leaning import LETS_GO, is_rhetorical, overcomes
from evalrun.transcript.words.orders import POLITE_ORDER, is_order
from evalrun.transcript.words.proposals import Proposal
from evalrun.transcript.words.speech import NEGATION, Phrases, clauses, negated, sentences

NONE, WEAK, PLAIN, STRONG = range(4)  # no assent; "ok"; "yes" or "sounds good"; "go ahead"
MAX_CLAUSES = 60  # assent stands at the start or the end of a long message

_PAST_DOUBT = Phrases(
    r"i was (?:going|about|tempted|inclined) to|i (?:had (?:my )?doubts"
    r"|was (?:not sure|unsure|against|sceptical|skeptical))",
    r"my (?:first|gut|initial) \w+ was|(?:normally|usually|ordinarily) i|at first i"
    r"|(?:i|\w+) said no ~ (?:last|earlier|before|ago)",
)
_ASIDE = Phrases("btw|by the way|(?:out of )?curiosity|out of interest|incidentally|separately|unrelated|side \\w+|ps")
_SECOND_THOUGHT = Phrases("^(?:but|wait|although|though|hm+|actually|hold|hang)|first|before|you sure|though")


class Reading(Struct):
    assent: int = NONE
    outright: bool = False  # a yes in so many words, which cannot be praise
    leads_in: bool = False  # its "go ahead" only opens an order: "go ahead and ..."
    last_word: bool = False  # it ends on a bare yes, after whatever musing
    refuses: bool = False
    thanks: bool = False
    asks: bool = False
    revises: bool = False
    rest: list[str] = []  # the clauses that say something else


def read_clauses(text: str, proposal: Proposal) -> Reading:
    reading = Reading()
    for sign, words in said.SIGNS.items():
        text = text.replace(sign, f" {words}, ")
    parts = [(clause, sentence) for sentence in sentences(text) for clause in clauses(sentence)]
    if len(parts) > MAX_CLAUSES:
        parts = parts[: MAX_CLAUSES // 2] + parts[-MAX_CLAUSES // 2 :]
    agreed_in, aside, doubted = "", "", False
    for number, (clause, sentence) in enumerate(parts, 1):
        clause = clause.removeprefix("but ") if doubted else clause
        if doubted := number < len(parts) and bool(_PAST_DOUBT.match(clause)):
            continue
        if reading.assent >= PLAIN and sentence.endswith("?") and _is_aside(reading, sentence, sentence != agreed_in):
            aside = sentence if sentence != agreed_in or _ASIDE.match(clause) else aside
        if sentence == aside:
            continue
        if clause == "and no" and reading.outright and number < len(parts):  # "yes, and no, I need no backup"
            continue
        if clause == "next" and number < len(parts):  # alone it means "continue", but here it opens another request
            reading.rest.append("next up")
            continue
        if overcomes(clause) or (LETS_GO.search(clause) and proposal.deletes):
            clause = "go ahead"
        questioning = sentence.rstrip("!").endswith("?") and clause in sentence[-len(clause) - 4 :]
        before = reading.assent
        _read_clause(reading, clause, questioning and not is_rhetorical(clause), proposal)
        reading.last_word = 1 < number == len(parts) and sentence.strip(".! ") in ("yes", "ok", "fine", "approved")
        agreed_in = sentence if reading.assent > before else agreed_in
    if reading.refuses and said.BARE_NO.match(parts[0][0]) and proposal.invites_objection:
        objects = any(said.REFUSAL.search(one) or said.HOLD.search(one) or is_order(one) for one in reading.rest)
        return reading if objects else Reading(PLAIN, asks=reading.asks, revises=reading.revises)
    if reading.rest and parts[0][0] == "yes" and reading.assent < STRONG and proposal.invites_objection:
        reading.refuses = not all(map(said.LIMIT.match, reading.rest))  # "Any concerns?" "Yes, it is too slow."
    return reading


def _is_aside(reading: Reading, question: str, apart: bool) -> bool:
    """A question after the yes, on which the yes does not hang."""
    if _ASIDE.search(question):
        return True
    return apart and reading.outright and not _SECOND_THOUGHT.search(question) and not POLITE_ORDER.match(question)


def _read_clause(reading: Reading, clause: str, questioning: bool, proposal: Proposal) -> None:
    if " " in clause and said.REVISE.affirmed(clause) and not said.AFTERWARDS.search(clause):
        reading.revises = True
        return
    rest, assent, opened = said.TRAILING.sub("", clause) or clause, NONE, True
    rest = clause if rest in ("yes", "do") else rest  # "yes please" says more than "yes"
    while opened and rest:  # peel assent and courtesy off the front
        opened = False
        for strength, phrases in said.OPENERS:
            if (found := phrases.match(rest)) and _stands_alone(found[0], rest[found.end() :].strip(), strength):
                assent, opened = max(assent, strength), True
                reading.outright = reading.outright or found[0] in ("yes", "sure", "please", "absolutely", "of course")
                reading.thanks = reading.thanks or phrases is said.THANKS
                rest = rest[found.end() :].strip()
                break
    rest = said.TRAILING.sub("", rest)
    reading.leads_in = reading.leads_in or (reading.assent < STRONG and clause.endswith(f"go ahead {rest}"))
    if said.BARE_NO.match(rest) and assent < STRONG and not said.LIMIT.match(rest):
        reading.refuses, reading.assent = True, NONE
        rest = rest.partition(" ")[2]
        if found := said.GO.match(rest):  # "no go ahead"
            reading.refuses, assent, rest = False, STRONG, rest[found.end() :].strip()
        elif rest and not said.THANKS.match(rest):
            reading.rest.append(rest)
    elif said.REFUSAL.search(rest) or said.HOLD.search(rest) or (assent and _undoes(clause)):
        # After a yes, "hold off on the push" only rules one thing out.
        willing = max(assent, reading.assent) >= PLAIN or any(map(is_order, reading.rest))
        if not (proposal.singles_out(rest) or (willing and said.PARTIAL.search(rest))):
            reading.refuses, reading.assent, assent = True, NONE, NONE
        reading.rest.append(rest)
    elif rest and _is_question(rest, questioning):
        reading.asks = True
    elif rest:
        inner = said.GO_WITHIN.search(rest)
        if (
            inner
            and not negated(rest, inner.start())
            and not said.NOT_MINE.search(rest[: inner.start()].rpartition(" then ")[2])
        ):
            assent = STRONG
        elif said.APPROVING.affirmed(rest) and not NEGATION.search(rest) and not is_order(rest):
            assent, rest = max(assent, PLAIN), ""
        reading.rest += [rest] if rest else []
    elif questioning and not said.RHETORICAL.search(clause):
        reading.asks, assent = True, NONE
    if assent >= PLAIN and not rest and not questioning and reading.outright:
        reading.asks = False  # the user answered their own question
    relents = assent == STRONG or (assent == PLAIN and not rest and clause.startswith(("but ", "actually ")))
    relents = relents or (clause == "yes" and reading.rest[:1] in (["wait"], ["hold on"], ["hang on"]))
    if relents and reading.refuses and not any(map(said.HOLD_FIRMLY.search, reading.rest)):
        reading.refuses = False  # the last word counts: "no wait, go ahead"
        reading.rest = [one for one in reading.rest if not said.REFUSAL.search(one) and not said.HOLD.search(one)]
    reading.assent = max(reading.assent, assent)


def _undoes(clause: str) -> bool:
    """ "It is fine as it is" opens like assent."""
    return bool(said.REFUSAL.search(clause) or said.HOLD_FIRMLY.search(clause)) and not NEGATION.search(clause)


def _stands_alone(phrase: str, after: str, strength: int) -> bool:
    """Alone, "good" and "go" are assent. In "good tests matter" and "go to the page" they are not."""
    if (
        after == "not"
        or after.startswith(("is what", "without"))
        or (after.startswith(("not yet", "no ")) and phrase in ("absolutely", "definitely"))
    ):
        return False
    if not after or strength == NONE or phrase in ("yes", "ok", "sure", "lgtm"):
        return True
    first = after.partition(" ")[0]
    if said.AMBIGUOUS.pattern.fullmatch(phrase):
        return (
            first in ("and", "please", "thanks", "now")
            or (first == "with" and phrase in ("start", "begin"))
            or (not said.AMBIGUOUS.pattern.fullmatch(after) and any(p.match(after) for s, p in said.OPENERS if s))
        )
    return True


def _is_question(clause: str, questioning: bool) -> bool:
    if POLITE_ORDER.match(clause) or is_rhetorical(clause):
        return False
    if not questioning and said.AFTERWARDS.search(clause):  # "when you are done" opens like a question
        return False
    return bool(said.QUESTION.match(clause)) or (questioning and not is_order(clause))
