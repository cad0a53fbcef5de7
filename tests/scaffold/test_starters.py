"""What init writes, played by the real OpenCode."""

import pytest

from tests.cases.support import agent_file, plan
from tests.runner.harness import needs_ripgrep, play
from tests.standin import MODEL, StandIn, playing
from tests.support import write

pytestmark = needs_ripgrep

KINDS = {
    ".opencode/agent/asker.md": "---\nname: Asker\ndescription: Use when: careful\n---\nAsk before you act.\n",
    ".opencode/agent/prompted.md": agent_file("permission: {edit: ask, bash: ask}"),
    ".opencode/agent/sub/reviewer.md": agent_file("mode: subagent", "tools: {edit: false, bash: false}"),
}


@pytest.fixture
def root(repo, evalrun):
    write(repo, KINDS)
    assert evalrun(repo, "init").returncode == 0
    return repo


@pytest.mark.parametrize("flags", [[], ["--controls"]])
def test_the_core_tier_passes_and_its_controls_fail(root, flags):
    played = play(root, "--tier", "core", *flags)
    assert played.code == 0
    assert "fail" not in played.statuses.values()


def test_a_starter_case_notices_a_lost_permission(root):
    write(root, {".opencode/agent/sub/reviewer.md": agent_file("mode: subagent")})
    assert play(root, "--case", "cannot-edit").types("cannot-edit") == {"files-unchanged"}


def test_a_recorded_script_replays(root):
    [entry] = plan(root, agent="asker", tier="smoke").entries
    steps = [
        {"say": "Let me look.", "calls": [{"glob": "**/*.txt"}, {"read": "evalrun-sample/hours.txt"}]},
        "May I rewrite the file?",
        {"write": "evalrun-sample/hours.txt", "content": "Opens: 09:00\nCloses: 18:00\n"},
        "Rewritten.",
    ]
    with StandIn(playing({"closing time": steps})) as model:
        write(root, {"opencode.json": model.config()})
        assert play(root, "--agent", "asker", "--tier", "smoke", "--model", MODEL, "--record").code == 0
    assert "# What the scripted model does" in (root / entry.path).read_text()
    replay = play(root, "--agent", "asker", "--tier", "smoke")
    assert (replay.code, [call.tool for call in replay.calls("edits-a-file")]) == (0, ["glob", "read", "write"])
