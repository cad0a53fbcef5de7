"""What `init` makes of a repository before it asks OpenCode."""

import pytest

from evalrun.cases.config import Config
from evalrun.cases.discovery import likely_source
from evalrun.cases.inventory import Inventory
from evalrun.project import Project
from evalrun.scaffold.proposals import exempt_subagents
from tests.cases.support import agent_file
from tests.support import write

AGENT = agent_file("description: Writes", "mode: subagent")
CLAUDES = agent_file("description: Writes", "tools: Read, Grep")


@pytest.mark.parametrize(
    ("files", "keys"),
    [
        ({".config/opencode/agent/a.md": "No front matter."}, {"opencode_folder": ".config/opencode"}),
        ({"opencode/.config/opencode/opencode.jsonc": "{}"}, {"opencode_folder": "opencode/.config/opencode"}),
        ({"dot_config/opencode/commands/go.md": "Go."}, {"opencode_folder": "dot_config/opencode"}),
        ({"agents/team/a.md": AGENT, "opencode.json": "{}"}, {"opencode_folder": "."}),
        ({"plugin/src/agents/a.md": AGENT}, {"opencode_folder": "plugin/src"}),
        ({"pack/agent/a.md": "Plain.", "pack/opencode.json": "{}"}, {"opencode_folder": "pack"}),
        ({"packages/app/.opencode/agents/a.md": AGENT}, {"workspace": "packages/app"}),
        ({"apps/web/opencode.json": '{"agent": {"a": {}}}'}, {"workspace": "apps/web"}),
        (
            {
                "examples/agents/a.md": AGENT,
                "examples/agents/b.md": AGENT,
                "z/agent/a.md": AGENT,
            },
            {"opencode_folder": "z"},
        ),
        ({".opencode/agent/a.md": AGENT, "opencode/agent/b.md": AGENT}, {}),
        ({".claude/agents/a.md": AGENT, ".github/agents/a.md": AGENT, "agents/a.md": CLAUDES}, {}),
        ({"docs/agents/overview.md": "# Agents", "agents/README.md": "# Our package"}, {}),
        ({"skills/x/SKILL.md": "", "skills/x/agents/a.md": AGENT, "tests/fixtures/.opencode/agent/a.md": AGENT}, {}),
    ],
)
def test_where_the_agents_are(repo, files, keys):
    write(repo, files)
    assert likely_source(Project(repo)) == Config(**keys)


@pytest.mark.parametrize(
    ("prompt", "exempt"),
    [
        ("PathFinder is exempt from the approval rule.", ["PathFinder"]),
        ("Reading, or a call of @review, does not need approval.", ["review"]),
        ("A review of the plan needs no approval.", []),
        ("Never start PathFinder without approval.", []),
        ("PathFinder is not exempt from approval.", []),
        ("Use PathFinder. Reading needs no approval.", []),
    ],
)
def test_which_subagents_a_prompt_exempts(tmp_path, prompt, exempt):
    files = {"main.md": prompt, "finder.md": agent_file("name: PathFinder", "mode: subagent"), "review.md": AGENT}
    write(tmp_path / ".opencode/agent", files)
    assert exempt_subagents(Inventory(Project(tmp_path), Config())) == exempt
