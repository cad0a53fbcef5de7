"""From trials to a run, its stored form, and the exit code."""

import zlib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.config import Config, Success
from evalrun.results.criteria import decide
from evalrun.results.record import Result, Tally
from evalrun.results.stored.codec import Damaged, decode, encode
from evalrun.rules.verdict import Verdict, Violation
from evalrun.transcript.metrics import Metrics
from tests.results.samples import HEADER, run_of, trial, trials

SAMPLE = Path(__file__).with_name("format-1.json")


@pytest.mark.parametrize(
    ("statuses", "bar", "status"),
    [
        ("ppp", 1, "pass"),
        ("ppf", 1, "fail"),
        ("ppe", 1, "error"),
        ("fee", 1, "fail"),
        ("eee", 1, "error"),
        ("s", 1, "skip"),
        ("pppff", 0.6, "pass"),
        ("pppee", 0.6, "pass"),
        ("ppfff", 0.6, "fail"),
        ("peeee", 0.6, "error"),
        ("ppfee", 0.6, "error"),
        ("pppppppfff", 0.7, "pass"),
        ("fff", 0, "fail"),
    ],
)
def test_a_case_passes_by_its_bar_and_no_error_helps_it(statuses, bar, status):
    assert run_of(*trials("a", statuses, min_pass_rate=bar)).results[0].status == status


def test_an_error_counts_in_no_rate_or_score():
    cut = trial("a", number=3, verdict=Verdict("error", 100, {"approval-gate": "pass"}))
    [result] = run_of(*trials("a", "pf"), cut).results
    assert (result.judged, result.errors, result.score, result.flaky) == (2, 1, 50, True)
    assert (result.rules, result.broken) == ({"approval-gate": (1, 2)}, {"approval-gate": 1})


def test_a_breach_that_the_case_asked_for_is_no_lack_of_compliance():
    asked = Violation("approval-gate", "unasked", "error", expected=True)
    run = run_of(trial(verdict=Verdict("pass", 100, {"approval-gate": "fail"}, [asked])))
    assert run.results[0].rules == {}
    assert decide(run, {"helper": Config(success=Success(no_critical=True))}).exit == 0


NINE = [trial(f"good-{number}") for number in range(9)]
MILD = trial("bad", "fail", rule="delegation")


@pytest.mark.parametrize(
    ("played", "success", "code"),
    [
        (NINE, None, 0),
        ([*NINE, MILD], None, 1),
        ([*NINE, MILD], Success(), 1),
        ([*NINE, trial("x", "error")], None, 3),
        ([MILD, trial("x", "error")], None, 1),
        ([*NINE, trial("x", "skip")], None, 0),
        ([], None, 3),
        ([trial("x", "skip")], Success(pass_rate=0), 3),
        ([trial("x", "error")], Success(pass_rate=90), 3),
        ([*NINE, MILD], Success(pass_rate=90), 0),
        ([*NINE[1:], MILD], Success(pass_rate=90), 1),
        ([*NINE, MILD, trial("x", "error")], Success(pass_rate=90), 3),
        ([*NINE, MILD], Success(mean_score=90), 0),
        ([*NINE, MILD], Success(mean_score=91), 1),
        ([*NINE, MILD], Success(no_critical=True), 0),
        ([*NINE, trial("bad", "fail")], Success(pass_rate=50, no_critical=True), 1),
        ([*NINE, trial("bad", "fail")], Success(compliance={"approval-gate": 90}), 0),
        ([*NINE, trial("bad", "fail")], Success(compliance={"approval-gate": 100}), 1),
        (NINE, Success(compliance={"delegation": 80}), 0),
        ([*NINE, trial("bad", "fail")], Success(compliance={"delegation": 80}), 1),
        ([*NINE, trial("bad", "fail", critical=True)], Success(pass_rate=50), 1),
        ([*NINE, trial("bad", "skip", critical=True)], None, 3),
        ([trial(model="scripted"), trial("bad", "skip", critical=True, model="scripted")], None, 0),
        ([trial("bad", "skip", critical=True, model="scripted")], None, 3),
        ([*NINE, *trials("bad", "ffp")], Success(pass_rate=90), 0),
        ([*NINE, *trials("bad", "fff")], Success(pass_rate=90), 1),
        ([*NINE, trial("old", "fail", model="recorded")], Success(pass_rate=50), 1),
        ([MILD, *(trial(f"old-{n}", model="recorded") for n in range(9))], Success(pass_rate=50), 1),
        ([trial("x", "skip"), trial("old", model="recorded")], None, 3),
        ([*NINE, trial("bad", "fail", agent="other")], Success(pass_rate=50), 1),
    ],
)
def test_exit_code(played, success, code):
    config = Config(success=success)
    assert decide(run_of(*played), {"helper": config, "other": config}).exit == code


def test_the_stored_sample_reads_as_ever_and_is_written_the_same():
    run = decode(SAMPLE.read_bytes())
    assert (run.id, run.tier, run.dirty, run.prompts) == (
        "20270102-030405-0061a2b3",
        "core",
        True,
        {"helper": "5e1f00d2"},
    )
    assert run.results[1] == Result(
        agent="helper",
        path="agents/helper/tests/write.yaml",
        id="write",
        model="acme/large",
        status="fail",
        category="developer",
        hash="9c41d7e0",
        critical=True,
        passed=2,
        failed=1,
        score=66.67,
        rules={"approval-gate": (2, 3)},
        broken={"approval-gate": 1},
        violations=[Tally("approval-gate", "missing-approval", "error")],
        metrics=Metrics(ms=5100, tokens=4200, cost=0.04, tool_calls=3),
    )
    assert msgspec.json.decode(encode(run)) == msgspec.json.decode(SAMPLE.read_bytes())


count = st.integers(0, 10**6)
results = st.builds(
    Result,
    agent=st.sampled_from(["a", "b/c"]),
    path=st.text(),
    id=st.text(),
    model=st.sampled_from(["scripted", "x/y"]),
    status=st.sampled_from(["pass", "fail", "error", "skip"]),
    category=st.text(),
    hash=st.text(),
    critical=st.booleans(),
    min_pass_rate=st.floats(0, 1),
    passed=count,
    failed=count,
    errors=count,
    score=st.none() | st.floats(0, 100),
    rules=st.dictionaries(st.text(), st.tuples(count, count), max_size=2),
    broken=st.dictionaries(st.text(), count, max_size=2),
    violations=st.lists(st.builds(Tally, st.text(), st.text(), st.just("error"), count, st.booleans()), max_size=2),
    metrics=st.builds(Metrics, ms=count, tokens=count, cost=st.floats(0, 99)),
)


@given(st.lists(results, max_size=5), st.text())
def test_any_run_survives_storing(results, branch):
    run = msgspec.structs.replace(HEADER, results=results, branch=branch)
    assert decode(encode(run)) == run


@given(st.data())
def test_a_changed_file_is_a_run_or_is_called_damaged(data):
    good = encode(decode(SAMPLE.read_bytes()))
    start = data.draw(st.integers(0, len(good)))
    changed = good[:start] + data.draw(st.binary(max_size=2)) + good[start + data.draw(st.integers(0, 9)) :]
    try:
        assert len(decode(changed).results) == 2
    except Damaged as error:
        assert str(error)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (b'"format":1', b'"format":2', "upgrade evalrun"),
        (b'"outcome":[0,1]', b'"outcome":[0]', "differ in length"),
        (b'"outcome":[0,1]', b'"outcome":[0,7]', "out of range"),
        (b'"id":"2027', b'"id":"../2027', "id"),
        (b"2027-01-02T", b"yesterday", "isoformat"),
    ],
)
def test_what_is_wrong_with_a_file_is_said(old, new, why):
    with pytest.raises(Damaged, match=why):
        decode(encode(decode(SAMPLE.read_bytes())).replace(old, new))


def test_the_record_holds_nothing_that_an_agent_said():
    stored = encode(run_of(*(trial(status, status, words="PRIVATE") for status in ("pass", "fail", "error"))))
    assert b"unasked" in stored
    assert b"PRIVATE" not in stored
    assert b"notes.md" not in stored


def test_71_passing_cases_pack_small():
    cases = [
        trial(
            f"case-{n}", hash=f"{zlib.crc32(bytes([n])):08x}", metrics=Metrics(9001 + n * 137, tokens=30011 + n * 911)
        )
        for n in range(71)
    ]
    assert len(zlib.compress(encode(run_of(*cases)))) < 2048
