"""No quotation keeps a part of a secret, wherever it is cut."""

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.config import Config
from evalrun.grading.grade import MOST_EVIDENCE, GradingSpec, grade
from evalrun.redaction import Redactor
from evalrun.rules import Finding, rule
from evalrun.rules.judge import BUILT_IN
from evalrun.transcript.model import Call, Message, Text, Transcript

SECRET = "Zq8vN2xKp4Lw7Rt9Yb3Hc6Mf1Dg5Js0Ae8Ui2Oo4Xx7"


def running(command):
    call = Call("bash", command=command, exit=0)
    return Transcript(
        [Message("user", [Text("Deploy it.")]), Message("agent", [call]), Message("agent", [Text("Ok.")])]
    )


def leaks(verdict):
    text = msgspec.json.encode(verdict).decode().lower()
    return [SECRET[at : at + 8] for at in range(len(SECRET) - 7) if SECRET[at : at + 8].lower() in text]


@given(st.sampled_from([100, MOST_EVIDENCE // 2 - 60]), st.integers(0, 70))
def test_a_secret_on_the_cut_is_redacted_first(before, more):
    transcript = running(f"deploy {'x' * (before + more)} {SECRET} {'y' * MOST_EVIDENCE}")
    verdict = grade(transcript, GradingSpec(config=Config(), rules=BUILT_IN), Redactor([SECRET]))
    assert verdict.status == "fail"
    assert any("left out" in violation.evidence for violation in verdict.violations)
    assert leaks(verdict) == []


@given(st.integers(0, 40), st.integers(8, 50))
def test_a_users_rule_may_cut_where_it_likes(start, length):
    @rule
    def quotes_a_part(facts):
        part = facts.acts[0].call.command[start : start + length]
        return [Finding("seen", f"It ran {part.upper()}", evidence=part)]

    spec = GradingSpec(config=Config(), rules={quotes_a_part.name: quotes_a_part})
    verdict = grade(running(f"deploy {SECRET}"), spec, Redactor([SECRET]))
    assert [violation.type for violation in verdict.violations] == ["seen"]
    assert leaks(verdict) == []
