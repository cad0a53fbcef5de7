"""A plug-in's agents are never passed over in silence."""

import pytest

from evalrun.cases.agents import Catalog
from evalrun.cases.plugins import own_code_adds_agents, plugin_warnings
from evalrun.project import Project
from evalrun.scaffold.init import initialise
from tests.support import commit, write

ADDS = 'export const Crew = async () => ({config: async (c) => { c.agent = {...c.agent, mate: {mode: "primary"}} }})'
READS = "export const Log = async () => ({config: async (c) => { console.log(c.agent === undefined) }})"
PACKAGE = {"package.json": '{"peerDependencies": {"@opencode-ai/plugin": "*"}}'}


@pytest.mark.parametrize(
    ("files", "adds"),
    [
        ({".opencode/plugins/crew.js": ADDS}, True),
        ({"src/index.ts": ADDS} | PACKAGE, True),
        ({"src/index.ts": ADDS}, False),
        ({".opencode/plugins/log.js": READS}, False),
    ],
)
def test_only_a_plugin_that_sets_an_agent_counts(tmp_path, files, adds):
    write(tmp_path, files)
    assert own_code_adds_agents(Catalog(Project(tmp_path)).usual) == adds


@pytest.mark.parametrize(("config", "warns"), [("preset: autonomous", True), ("plugins: []", False)])
def test_a_run_of_built_in_agents_warns_until_the_config_decides(tmp_path, config, warns):
    write(tmp_path, {"opencode.json": '{"plugin": ["crew@1.0.0"]}', "agents/config.yaml": config})
    catalog = Catalog(Project(tmp_path))
    assert bool(plugin_warnings(catalog, [catalog.find("build")])) == warns


@pytest.mark.opencode
def test_init_writes_no_cases_for_build_in_place_of_a_plugins_agents(repo):
    commit(repo, {".opencode/plugins/crew.js": ADDS})
    outcome = initialise(Project(repo), "git+https://example.invalid/evalrun@abc")
    assert not list(repo.glob("agents/*/tests"))
    assert 'plugins: ["crew"]' in " ".join(outcome.notes)
