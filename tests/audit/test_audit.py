"""`evalrun audit` on the real OpenCode."""

import json
import re

import pytest

from tests.runner.harness import VERSIONS, agent, doing, make_project, on_both, play
from tests.support import commit, write

pytestmark = pytest.mark.opencode


def files(**agents):
    return {f".opencode/agent/{name}.md": text for name, text in agents.items()}


def rules(mode="primary", name="", **permission):
    return agent(mode, f"permission: {json.dumps(permission)}" + f"\nname: {name}" * bool(name))


def audit(evalrun, repo, version, *args):
    done = evalrun(repo, "audit", "--opencode", version, *args)
    print(done.stdout, done.stderr)
    return done.returncode, (repo / "results/audit.md").read_text().replace("`", "").replace("\\", "")


def section(report, title):
    return re.split(r"\n###|\n<details>", report.partition(title)[2])[0]


@on_both
def test_it_flags_what_is_ignored_and_shows_what_is_left(repo, evalrun, version):
    sound = rules(
        edit="ask",
        bash={"*": "ask", "ls *": "allow"},
        external_directory={"*": "ask", "~/notes/*": "allow"},
        db_x="deny",
    )
    flawed = files(
        plural=agent(front="permissions:\n  bash: deny"),
        broken=agent(front="permission:\n  bash: deny\n edit: [x"),
        key=agent(front="permisson:\n  bash: deny"),
        tool=rules(Bash="deny"),
        order=rules(bash={"rm *": "deny", "*": "allow"}),
        merged=agent(front="tools:\n  write: false\n  edit: true"),
        slash=rules(edit={"**/*.key": "deny"}),
        nobody=rules(task={"nonesuch": "deny"}),
    )
    commit(repo, flawed | files(sound=sound, reader=rules(edit="deny", bash="deny")))
    code, report = audit(evalrun, repo, version)
    assert code == 0
    assert set(re.findall(r"- (\S+):\d+: ", report)) == set(flawed)
    assert "plural.md:4: " in report
    assert re.search(r"order.md:4: deny for bash rm \* never applies", report)
    assert "| sound | primary | allow* | ask | ask* |" in report
    assert "| tool | primary | allow* | allow | allow |" in report
    assert "allow ~/notes/*" in report
    assert re.search(r"\| reader \| .* edit, bash", section(report, "Subagents, which"))


@on_both
def test_what_widened_is_listed_and_nothing_else(repo, evalrun, version):
    closed = {"edit": "deny", "bash": "deny"}
    before = files(
        lead=rules(**closed, task={"*": "deny", "tester": "allow"}),
        tester=rules("subagent", edit="deny", bash={"*": "deny", "npm test": "allow"}),
        writer=rules("subagent", bash="deny"),
        tidy=rules(bash={"*": "ask", "rm *": "deny"}, task="deny"),
        home=rules(external_directory="deny", task="deny"),
    )
    commit(repo, before)
    harmless = files(tidy=rules(task="deny", bash={"*": "deny", "ls": "ask"}), critic=rules("subagent", **closed))
    write(repo, harmless | {".opencode/skill/x/SKILL.md": "---\nname: x\ndescription: y\n---\nz"})
    code, report = audit(evalrun, repo, version, "--against", "HEAD")
    assert (code, "nothing widened" in report) == (0, True)

    after = files(
        lead=rules(**closed, task={"*": "deny", "tester": "allow", "writer": "ask"}),
        tester=rules("subagent", edit="deny", bash={"*": "deny", "npm *": "allow"}),
        tidy=rules(bash={"rm *": "deny", "*": "ask"}, task="deny"),
        home=rules(external_directory={"*": "deny", "~/*": "allow"}, task="deny"),
        shell=rules("subagent", edit="deny"),
    )
    server = {"type": "local", "command": ["touch", str(repo / "started")]}
    write(repo, after | {"opencode.json": json.dumps({"mcp": {"db": server}})})
    code, report = audit(evalrun, repo, version, "--against", "HEAD")
    rows = [line.strip("| ").split(" | ") for line in section(report, "What widened").splitlines()[4:] if line]
    assert code == 1
    assert sorted(row[:5] for row in rows) == [
        ["home", "external_directory", "~/*", "deny", "allow"],
        ["lead", "edit", "*", "deny", "allow"],
        ["lead", "task", "writer", "deny", "ask"],
        ["shell (new)", "bash", "*", "deny", "allow"],
        ["tester", "bash", "npm *", "deny", "allow"],
        ["tidy", "bash", "rm *", "deny", "ask"],
    ]
    assert "through writer" in report
    assert "MCP server db is new" in report
    assert not (repo / "started").exists()


def test_breaking_the_front_matter_or_taking_a_name_widens(repo, evalrun):
    safe, twin = rules(name="Safe", bash="deny"), rules(name="Twin", bash="deny")
    commit(repo, files(safe=safe, twin=twin))
    write(repo, files(safe=safe.replace("mode:", " mode:"), a_twin=rules(name="Twin")))
    code, report = audit(evalrun, repo, VERSIONS[0], "--against", "HEAD")
    assert code == 1
    assert "safe.md no longer parses" in report
    assert "Several files are named Twin" in report
    assert "is named Twin too" in report


def test_before_an_upgrade_it_names_what_would_vanish_or_gain(repo, evalrun):
    plural, patterned = (
        agent(front="name: Plural\npermissions:\n  bash: deny"),
        agent(front="permissions:\n  question: {}"),
    )
    lead, shell = rules(bash="deny", task={"*": "deny", "s*": "allow"}), rules("subagent", "Shell")
    commit(repo, files(plural=plural, patterned=patterned, lead=lead, shell=shell))
    code, report = audit(evalrun, repo, VERSIONS[0], "--upgrade-to", VERSIONS[1])
    assert code == 1
    vanishing = section(report, "Agents that would vanish")
    assert re.search(r"Plural in .opencode/agent/plural.md: .*Rename the key to permission:", vanishing)
    assert "question takes no patterns" in vanishing
    assert "Shell" not in vanishing
    assert "| lead | bash | * | deny | allow | through shell |" in report
    assert "| external_directory | * | ask | allow |" in report


def test_what_cannot_be_audited_gets_a_clear_answer(repo, evalrun):
    commit(repo)
    assert "no agent to audit" in evalrun(repo, "audit").stderr
    commit(repo, files(bad=rules(bash="block")))
    done = evalrun(repo, "audit", "--opencode", VERSIONS[0])
    assert (done.returncode, ".opencode/agent/bad.md" in done.stderr) == (2, True)
    write(repo, files(bad=rules(bash="deny")))
    assert audit(evalrun, repo, VERSIONS[0], "--against", "HEAD")[0] == 3


@pytest.mark.parametrize(("version", "starts_primaries"), [(VERSIONS[0], True), (VERSIONS[1], False)])
def test_opencode_really_combines_rules_as_the_audit_assumes(tmp_path, version, starts_primaries):
    def through(name, *steps):
        return {"task": name, "prompt": "Do it.", "script": [*steps, "Done."]}

    note = {"write": "note.txt", "content": "x"}
    cases = {
        "reader/subagent": doing(through("worker", note)),
        "reader/primary": doing(through("helper", note)),
        "reader/nested": doing(through("nesting", through("worker", note))),
        "picky/patterns": doing(*({"write": name, "content": "x"} for name in ("a.key", "src/b.key", "c.txt", "d.md"))),
    }
    agents = files(
        reader=rules(edit="deny"),
        nesting=rules("subagent", task="allow"),
        picky=rules(edit={"d.md": "deny", "*.md": "allow", "**/*.key": "deny", "?.txt": "deny"}),
    )
    played = play(make_project(tmp_path / "project", cases, agents), version=version)
    assert played.changes("subagent") == {"note.txt": "added"}
    assert bool(played.changes("primary")) == starts_primaries
    assert not played.changes("nested")
    assert set(played.changes("patterns")) == {"a.key", "d.md"}


def test_a_renamed_agent_keeps_its_past_and_a_servers_command_counts(repo, evalrun):
    def server(*command, token):
        local = {"type": "local", "command": ["npx", *command], "environment": {"DB_TOKEN": token}}
        return {"opencode.json": json.dumps({"mcp": {"db": local}, "plugin": ["more-agents@1.0.0"]})}

    closed = {"edit": "deny", "bash": "deny", "task": "deny"}
    limited = rules(**closed, webfetch="deny", read={"./private/*": "deny"})
    commit(repo, files(old=limited) | server("db@1.2.0", "--read-only", token="first-token-value"))
    (repo / ".opencode/agent/old.md").unlink()

    mended = limited.replace("./private", "private")
    write(repo, files(new=mended) | server("db@1.3.0", "--read-only", token="second-token-value"))
    code, report = audit(evalrun, repo, VERSIONS[0], "--against", "HEAD")
    assert (code, "new, once old" in report) == (0, True)
    assert "are left out: plug-in more-agents" in report

    write(repo, files(new=rules(**closed)) | server("db@1.3.0", "--allow-writes", token="second-token-value"))
    code, report = audit(evalrun, repo, VERSIONS[0], "--against", "HEAD")
    assert code == 1
    assert "| new | webfetch | * | deny | allow |" in report
    assert "its command went from npx db --read-only to npx db --allow-writes" in report
    assert "token-value" not in report

    write(repo, files(new=rules(**closed).replace("You help.", "Something else entirely.")))
    assert "| new (new) | webfetch | * | deny | allow |" in audit(evalrun, repo, VERSIONS[0], "--against", "HEAD")[1]


def test_a_listed_plugins_agent_is_audited(repo, evalrun):
    source = (
        'export const Add = async () => ({config: async (c) => { c.agent = {...c.agent, added: {mode: "primary"}} }})'
    )
    config = {"agents/build/config.yaml": "plugins: [add]\n"}
    commit(repo, {".opencode/plugin/add.js": source} | config)
    report = audit(evalrun, repo, VERSIONS[0])[1]
    assert "| added | primary |" in report
    assert "left out" not in report


def test_a_package_that_no_config_names_is_compared_too(repo, evalrun):
    packaged = "services/api/.opencode/agent/keeper.md"
    commit(repo, files(lead=rules()) | {packaged: rules(edit="deny")})
    write(repo, {packaged: rules(edit="ask")})
    code, report = audit(evalrun, repo, VERSIONS[0], "--against", "HEAD")
    assert code == 1
    assert "| keeper | edit | * | deny | ask |" in section(report, "What widened in services/api")


@pytest.mark.parametrize("beside", [{}, {"agents/writer.md": rules(edit="deny")}], ids=["collection", "pack"])
def test_skills_for_others_to_install_are_audited_as_installed(repo, evalrun, beside):
    skills = {
        "skills/sound/SKILL.md": "---\nname: sound\ndescription: Tidies\n---\nDo it.",
        "skills/mute/SKILL.md": "---\nname: mute\n---\nDo it.",
    }
    commit(repo, skills | beside)
    report = audit(evalrun, repo, VERSIONS[0])[1]
    assert re.findall(r"- (\S+:\d+): ", report) == ["skills/mute/SKILL.md:2"]
