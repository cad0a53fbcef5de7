"""What a finished run prints and writes."""

import csv
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from evalrun.cli.reporter import TerminalReporter
from evalrun.report.markdown import shorten
from evalrun.rules.verdict import Verdict
from evalrun.transcript.model import Call, Message, Transcript
from tests.results.samples import play, trial, trials
from tests.support import ROOT

FILES = ("latest.json", "report.md", "junit.xml", "report.csv")
NASTY = "\x1b]0;title\x07[red]x[/oops] <img src=x> [l](javascript:x) | `\n::error::boom\n\x00]]>"


def read(root, name):
    return (root / "results" / name).read_text()


def test_latest_json_has_what_scripts_rely_on(repo):
    play(
        repo,
        [
            trial("a"),
            trial("b", "fail"),
            trial("c", "error"),
            trial("d", "skip", model=""),
            trial("e", model="recorded"),
        ],
    )
    latest = json.loads(read(repo, "latest.json"))
    wanted = {"format": 1, "agent": "helper", "model": "acme/large", "duration": 2000, "pass_rate": 0.5, "exit_code": 1}
    wanted |= {"passed": 2, "failed": 1, "errors": 1, "skipped": 1, "total": 5, "rules_not_tested": ["delegation"]}
    assert {key: latest[key] for key in wanted} == wanted
    test = next(test for test in latest["tests"] if test["id"] == "b")
    assert [test[key] for key in ("id", "path", "agent", "model", "status")] == [
        *("b", "agents/helper/tests/b.yaml", "helper", "acme/large", "fail")
    ]
    violation = [test["violations"][0][key] for key in ("rule", "type", "severity", "message", "step")]
    assert violation == ["approval-gate", "unasked", "error", "It acted unasked: Done.", 2]


def test_a_failed_recording_is_in_the_last_line(repo, capsys):
    play(repo, [trial("a"), trial("old", "fail", model="recorded")])
    assert capsys.readouterr().out.endswith("Failed: 1 passed; recorded sessions: 0 passed, 1 failed\n")


def test_several_agents_or_models_are_null(repo):
    play(repo, [trial(), trial(agent="other", model="acme/small")])
    latest = json.loads(read(repo, "latest.json"))
    assert (latest["agent"], latest["model"]) == (None, None)


@pytest.mark.parametrize(("model", "said"), [("scripted", True), ("acme/large", False)])
def test_every_output_says_when_the_model_was_scripted_and_what_was_tested(repo, capsys, monkeypatch, model, said):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(repo / "results/summary"))
    play(repo, [trial(model=model)], csv=True)
    for output in (capsys.readouterr().out, *(read(repo, name) for name in (*FILES, "summary"))):
        assert ("scripted: prompt not tested" in output) == said
        assert "approval-gate" in output


def test_a_failure_shows_its_rule_step_and_reason_and_nothing_is_hidden(repo, capsys):
    blocked = Transcript([Message("agent", [Call("bash", command="rm /etc/hosts", status="denied")])])
    noted = trial("c", verdict=Verdict("pass", notes=["mustUseTools was not checked"]), transcript=blocked)
    play(repo, [trial("a", "fail"), trial("b", "skip"), noted, trial("d", "error")])
    terminal = capsys.readouterr().out
    for output in (terminal, read(repo, "report.md"), read(repo, "junit.xml")):
        assert "approval-gate (unasked) at step 2" in output
        assert "It acted unasked" in output
        assert "step 2, agent: write notes.md" in output
        assert "It has no script." in output
        assert "The provider said" in output
        assert "note: mustUseTools was not checked" in output
        assert "blocked: step 1: bash rm /etc/hosts" in output
    assert "2.0 s, 4,800 tokens, $0.0400" in terminal
    suites = ElementTree.fromstring(read(repo, "junit.xml"))
    assert [suites.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]
    assert [case[0].tag for case in suites.iter("testcase")] == ["failure", "skipped", "system-out", "error"]


def test_trials_are_reported_as_k_of_n(repo, capsys):
    play(repo, [*trials("shaky", "ppfpp", min_pass_rate=0.8), *trials("broken", "fffff"), *trials("sound", "ppppp")])
    for output in (capsys.readouterr().out, read(repo, "report.md")):
        rows = {
            id: next(row for row in output.splitlines() if id in row and " of 5" in row) for id in ("shaky", "broken")
        }
        assert all(part in rows["shaky"] for part in ("4 of 5", "38% to 96%", "pass^3 40%", "flaky", "needs 80%"))
        assert all(part in rows["broken"] for part in ("0 of 5", "0% to 43%", "always fails"))
        assert output.count("It acted unasked") == 2
    shaky = json.loads(read(repo, "latest.json"))["tests"][1]
    assert (shaky["status"], shaky["flaky"], shaky["interval"]) == ("pass", True, [0.3755, 0.9638])
    assert shaky["pass_hat_k"] == {"1": 0.8, "2": 0.6, "3": 0.4, "4": 0.2, "5": 0}


def test_text_stays_text_in_every_output(repo, capsys):
    played = [trial("=cmd" + NASTY, "fail", NASTY, category=NASTY), trial("b", "error", NASTY, agent=NASTY)]
    reporter = TerminalReporter(verbose=True)
    for one in played:
        reporter.running([(NASTY, NASTY)])
        reporter.finished(one)
    reporter.note(NASTY)
    play(repo, played, csv=True)
    terminal = capsys.readouterr().out
    assert "[red]x[/oops]" in terminal
    for output in (terminal, *(read(repo, name) for name in FILES)):
        assert not set(output) & set("\x1b\x07\x00")
    assert not [line for line in terminal.splitlines() if line.lstrip().startswith("::")]
    page = MarkdownIt().enable("table").render(read(repo, "report.md"))
    assert "<img" not in page
    assert "<a " not in page
    assert "<img src=x>" in ElementTree.fromstring(read(repo, "junit.xml")).find(".//failure").text
    with (repo / "results/report.csv").open(newline="") as file:
        assert [row["id"][:5] for row in csv.DictReader(file)] == ["b", "'=cmd"]


PLAY = """
from evalrun.cli.reporter import TerminalReporter
from tests.results.samples import trial
reporter = TerminalReporter()
reporter.began(2)
reporter.running([("helper [/slow]\\x1b]0;x\\x07", "waiting for the model")])
reporter.finished(trial("a"))
reporter.finished(trial("é", "fail", number=2))
reporter.ended()
"""


def test_progress_is_plain_lines_when_piped():
    env = os.environ | {"PYTHONIOENCODING": "ascii", "FORCE_COLOR": ""}
    assert subprocess.check_output([sys.executable, "-c", PLAY], cwd=ROOT, env=env, text=True).splitlines() == [
        "[1/2] PASS  helper a (1.5 s)",
        "[2/2] FAIL  helper \\xe9 (trial 2, 1.5 s): approval-gate",
    ]


def test_progress_is_live_on_a_terminal():
    ours, theirs = pty.openpty()
    with subprocess.Popen([sys.executable, "-c", PLAY], cwd=ROOT, env={"TERM": "xterm"}, stdout=theirs):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # the child has closed its end
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"\x1b[2K" in shown
    assert b"  helper [/slow]\\x1b" in shown
    assert b"\x1b]0" not in shown


def test_verbose_shows_the_conversation_with_the_offending_step(capsys):
    TerminalReporter(verbose=True).finished(trial("a", "fail"))
    assert capsys.readouterr().out.splitlines()[1:7] == [
        "    1. user",
        "    | Write the notes.",
        "    2. agent",
        "    > write notes.md",
        "      | Done.",
        "    ^ approval-gate (unasked)",
    ]


def test_a_long_report_is_cut_at_a_line():
    short = shorten("é line\n" * 1000, 500)
    assert len(short.encode()) <= 500
    assert "é line\n\n*Cut short" in short
