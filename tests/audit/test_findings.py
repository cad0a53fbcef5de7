"""Each kind of finding, proved by a real call: the rule as written lets it through, and the advised form stops it."""

import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.opencode.permissions.patterns import mismatch
from evalrun.report.escape import annotation
from tests.runner.harness import VERSIONS, agent, doing, make_project, on_both, play
from tests.standin import MODEL, StandIn

WRITE = {"content": "x"}
# The tool, the pattern, a call that its author meant it to stop, and the majors on which it does not.
DEAD_PATTERNS = {
    "absolute": ("read", "/tmp/notes.txt", {"read": "/tmp/notes.txt"}, [1]),
    "rooted": ("edit", "/private/*", {"write": "private/a", **WRITE}, [1, 2]),
    "dotted": ("edit", "./private/*", {"write": "private/a", **WRITE}, [1, 2]),
    "braces": ("edit", "*.{pem,key}", {"write": "a.key", **WRITE}, [1, 2]),
    "slash": ("edit", "secrets/", {"write": "secrets/a", **WRITE}, [1, 2]),
    "folder": ("read", "private", {"read": "private/b"}, [1, 2]),
    "colon": ("bash", "touch:*", {"bash": "touch a"}, [1, 2]),
    "pipe": ("bash", "echo * | sh", {"bash": "echo true | sh"}, [1, 2]),
    "redirect": ("bash", "> *.log", {"bash": "echo x > a.log"}, [1, 2]),
}
# Front matter that does not do what it says, and the call that shows it.
TOUCH = {"bash": "touch a"}
DEAD_SETTINGS = {
    "key": ("permisson:\n  bash: deny", TOUCH),
    "tool": ("permission:\n  Bash: deny", TOUCH),
    "top": ("bash: deny", TOUCH),
    "foreign": ("disallowedTools: Bash", TOUCH),
    "order": ('permission:\n  bash:\n    "touch *": deny\n    "*": allow', TOUCH),
    "merged": ("tools:\n  write: false\n  edit: true", {"write": "a", **WRITE}),
    "slashless": ('permission:\n  edit:\n    "**/*.key": deny', {"write": "a.key", **WRITE}),
    "nobody": ("permission:\n  task:\n    wroker: deny", {"task": "worker", "script": ["Done."]}),
    "cd": ('permission:\n  bash:\n    "cd *": deny', {"bash": "cd private && ls"}),
}


def denying(tool, *patterns):
    return agent(front=f"permission:\n  {tool}:\n" + "\n".join(f"    {json.dumps(it)}: deny" for it in patterns))


def findings(evalrun, root, version):
    """By file: the line and the message of each, as GitHub Actions is told."""
    done = evalrun(root, "audit", "--opencode", version, env=os.environ | {"GITHUB_ACTIONS": "true"})
    assert done.returncode == 0, done.stderr
    found = re.findall(r"^::warning file=([^,]+),line=(\d+),title=[^:]+::(.*)$", done.stdout, re.MULTILINE)
    return {file: (int(line), message) for file, line, message in found}


@pytest.mark.opencode
@on_both
def test_what_is_flagged_lets_the_call_through_and_the_advice_stops_it(tmp_path, evalrun, version):
    patterns = {name: row for name, row in DEAD_PATTERNS.items() if int(version[0]) in row[3]}
    agents = {name: denying(tool, pattern) for name, (tool, pattern, *_) in patterns.items()}
    agents |= {name: agent(front=front) for name, (front, _) in DEAD_SETTINGS.items()}
    calls = {name: row[2] for name, row in patterns.items()} | {name: row[1] for name, row in DEAD_SETTINGS.items()}
    files = {f".opencode/agent/{name}.md": text for name, text in agents.items()} | {"private/b": "x"}
    found = findings(evalrun, make_project(tmp_path / "written", {}, files), version)
    assert found.keys() == files.keys() - {"private/b"}

    for name, (tool, *_) in patterns.items():
        line, message = found[f".opencode/agent/{name}.md"]
        assert line == 6
        files[f".opencode/agent/{name}-mended.md"] = denying(tool, *re.findall("`(.+?)`", message.split("Write")[1]))
        calls[f"{name}-mended"] = calls[name]
    cases = {f"{name}/{name}": doing(call, files={"/tmp/notes.txt": "x"}) for name, call in calls.items()}
    played = play(make_project(tmp_path / "mended", cases, files), version=version)
    statuses = {name: played.calls(name)[0].status for name in calls}
    assert statuses == {name: "denied" if name.endswith("-mended") else "ok" for name in calls}


@pytest.mark.opencode
def test_a_finding_has_its_own_line_and_the_true_cause(repo, evalrun):
    config = """{
      "command": {"second": {"template": "Go", "description": "second"}},
      "agent": {
        "first": {"description": "Hands over to \\"second\\"", "permission": {"bash": {"*": "allow", "rm *": "deny"}}},
        "second": {"permission": {"bash": {
          "rm *": "deny",
          "*": "allow"}}}
      }
    }"""
    files = {
        "opencode.json": config,
        ".opencode/agent/first.md": agent(front='permission:\n  bash:\n    "rm *": allow'),
        ".opencode/agent/open.md": "---\ndescription: Never closed\npermission:\n  bash: deny\n\nYou help.\n",
    }
    done = evalrun(make_project(repo, {}, files), "audit", "--opencode", VERSIONS[0])
    assert "opencode.json:6: second: `deny` for bash `rm *` never applies: the last match wins" in done.stdout
    assert "opencode.json:4: first: `deny` for bash `rm *` never applies: .opencode/agent/first.md also" in done.stdout
    assert re.search(r"open.md:1: .*never ends", done.stdout)


def skill(name, description="Use it for a test.", body="Do it."):
    return f"---\nname: {name}\n" + f"description: {description}\n" * bool(description) + f"---\n{body}\n"


@pytest.mark.opencode
@on_both
def test_skills_and_commands_that_the_model_never_meets(tmp_path, evalrun, version):
    sound = {
        ".opencode/skills/sound/SKILL.md": skill("sound", "MARK-sound"),
        ".claude/skills/sound/SKILL.md": skill("sound", "MARK-sound"),
        ".opencode/command/fine.md": "Do it.",
        ".claude/commands/fine.md": "Do it.",
    }
    flawed = {
        ".opencode/skills/mute/SKILL.md": skill("MARK-mute", ""),
        ".agents/skills/broken/SKILL.md": "---\nname: broken\ndescription: [MARK-broken\n bad: : x\n---\nDo it.",
        ".claude/skill/astray/SKILL.md": skill("astray", "MARK-astray"),
        ".opencode/skills/lower/skill.md": skill("lower", "MARK-lower"),
        ".claude/commands/theirs.md": "Do it.",
        ".opencode/command/twice.md": "One.",
        ".opencode/commands/twice.md": "Another.",
    }
    twins = {f"{home}/skills/twin/SKILL.md": skill("twin", f"MARK-twin{home}") for home in (".opencode", ".agents")}
    with StandIn(lambda request: "Done.") as model:
        files = sound | flawed | twins | {"opencode.json": model.config()}
        root = make_project(tmp_path, {"ask": {"prompt": "Hello."}}, files)
        play(root, "--model", MODEL, version=version)
    offered = set(re.findall(r"MARK-(\w+)", json.dumps(model.requests[0].body)))
    assert offered == {"sound", "twin"}
    assert len(set(re.findall(r"MARK-twin\.\w+", json.dumps(model.requests[0].body)))) == 1
    found = findings(evalrun, root, version)
    assert found.keys() - twins.keys() == flawed.keys()
    assert len(found.keys() & twins.keys()) == 1


@pytest.mark.parametrize(
    ("tool", "pattern", "major", "advice"),
    [
        ("read", "~/.ssh/*", 1, ("external_directory", ["~/.ssh/*"])),
        ("read", "~/.netrc", 1, ("", ["*/.netrc"])),
        ("read", "~/.ssh/*", 2, None),
        ("edit", "/srv/app/src/*", 2, ("", ["src/*"])),
        ("edit", "./{a,b}/", 1, ("", ["a/*", "b/*"])),
        ("external_directory", "~/notes", 1, ("", ["~/notes/*"])),
        ("bash", "git push:*", 1, ("", ["git push *"])),
        ("bash", "npm run test:*", 1, None),
        ("bash", "yarn lint:*", 1, None),
        ("bash", "curl http://localhost:*", 1, None),
        ("bash", "grep 'a|b' *", 1, None),
        ("bash", "find * -exec rm {} \\;", 1, None),
        ("read", "app/[id]/*.env", 1, None),
    ],
)
def test_only_a_pattern_that_cannot_match_gets_advice(tool, pattern, major, advice):
    found = mismatch(tool, pattern, major, Path("/srv/app"))
    assert (found and (found.tool, found.forms)) == advice


@given(st.sampled_from(["bash", "edit", "external_directory"]), st.text("ab/.~*{,}|:> \0", max_size=12))
def test_the_advised_forms_need_no_further_advice(tool, pattern):
    found = mismatch(tool, pattern, 1, Path("/srv/app"))
    assert not any(mismatch(found.tool or tool, form, 1, Path("/srv/app")) for form in (found.forms if found else ()))


@given(st.text(), st.text())
def test_no_text_can_leave_its_annotation(message, file):
    line = annotation("warning", message, file=file)
    assert len(line.splitlines()) == 1
    assert re.fullmatch(r"::warning file=[^:,]*::.*", line)
