"""Trials and runs for the tests of history and reports."""

from evalrun.api.finish import finish
from evalrun.cases.config import Config
from evalrun.cli.reporter import TerminalReporter
from evalrun.project import Project
from evalrun.results.build import new_run, summarise
from evalrun.results.local import LocalRun
from evalrun.results.record import Run
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Verdict, Violation
from evalrun.transcript.metrics import Metrics
from evalrun.transcript.model import Call, Edit, Message, Text, Transcript

HEADER = Run(format=1, id="20270102-030405-0061a2b3", timestamp="2027-01-02T03:04:05.006Z", tier="core")


def trial(id="ask", status="pass", words="Done.", rule="approval-gate", **fields):
    """`words` stands wherever an agent's own text can."""
    write = Call("write", edits=[Edit("notes.md", "write", words)], output=words)
    messages = [Message("user", [Text("Write the notes.")]), Message("agent", [write]), Message("agent", [Text(words)])]
    verdict = {
        "pass": Verdict("pass", 100, {rule: "pass", "delegation": "n/a"}),
        "fail": Verdict(
            "fail",
            0,
            {rule: "fail", "delegation": "n/a"},
            [Violation(rule, "unasked", "error", f"It acted unasked: {words}", 2, words, fatal=True)],
        ),
        "error": Verdict("error", reason=f"The provider said: {words}"),
        "skip": Verdict("skip", reason="It has no script."),
    }[status]
    defaults = {
        "agent": "helper",
        "path": f"agents/helper/tests/{id}.yaml",
        "model": "acme/large",
        "verdict": verdict,
        "metrics": Metrics(ms=1500, tokens=1200, cost=0.01, tool_calls=1),
        "transcript": Transcript(messages),
    }
    return Trial(id=id, **defaults | fields)


def trials(id, statuses, **fields):
    """One trial for each letter: p, f, e, s."""
    names = {"p": "pass", "f": "fail", "e": "error", "s": "skip"}
    return [trial(id, names[letter], number=number, **fields) for number, letter in enumerate(statuses, 1)]


def run_of(*played):
    return summarise(HEADER, played)


def start(root, played, tier="core", **header):
    project = Project(root)
    local = LocalRun.create(project, new_run(project, tier, **header), "request")
    for one in played:
        local.add(one)
    return local


def play(root, played, config=None, header=None, **options):
    """All that `evalrun run` does once its trials have ended. Gives the exit code and the local run."""
    local = start(root, played, **header or {})
    options = {"ms": 2000, "save": True, "reporter": TerminalReporter()} | options
    return finish(Project(root), local, {"helper": config or Config()}, **options).exit_code, local
