"""What is prepared before a server starts."""

import json
import os
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.config import Config
from evalrun.cases.opencode_json import parse_config
from evalrun.cases.problems import Problems
from evalrun.cases.reading.frontmatter import split
from evalrun.errors import InputError
from evalrun.opencode import account
from evalrun.opencode.adapt import Adapted, adapt
from evalrun.opencode.catalogue import small_catalogue
from evalrun.opencode.events import AgentInfo, ModelInfo
from evalrun.opencode.install import PINNED, OpenCode, find_opencode
from evalrun.opencode.launch import Access, prepare
from evalrun.opencode.pins import without_pin
from evalrun.runner.preflight import effort
from tests.support import write


@pytest.fixture
def home(tmp_path, monkeypatch):
    for kind in ("DATA", "CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path))
    monkeypatch.delenv("EVALRUN_API_KEY", raising=False)
    return tmp_path


@given(st.dictionaries(st.text(), st.recursive(st.text() | st.integers() | st.none(), st.lists, max_leaves=5)))
def test_a_config_with_comments_reads_as_its_json(options):
    config = {"experimental": options}  # a key whose shape is left to OpenCode
    assert parse_config(f"// note\r\n{json.dumps(config)} /* end */", "opencode.jsonc") == config


@pytest.mark.parametrize("text", ["{", "[]", '{"provider": []}', '{"agent": {"a": 1}}', '{"plugin": {}}', '{"mcp": 3}'])
def test_a_broken_config_is_named(text):
    with pytest.raises(InputError, match=r"opencode\.json"):
        parse_config(text, "opencode.json")


def test_only_listed_servers_and_plugins_stay_and_no_key(tmp_path):
    config = {
        "mcp": {"docs": {}, "deploy": {}},
        "plugin": ["notify@1", "format"],
        "provider": {"p": {"options": {"apiKey": "literal-key"}}},
        "agent": {"a": {"model": "paid/model", "prompt": "Hi"}},
    }
    agent = "---\r\nmodel: paid/model\r\nmode: subagent\r\n---\r\nmodel: stays\r\n"
    files = {".opencode/plugin/on.js": "", ".opencode/plugins/off.ts": "", ".opencode/agents/x/a.md": agent}
    write(tmp_path, files | {"opencode.json": "\ufeff" + json.dumps(config)})
    adapted = adapt(tmp_path, tmp_path, Config(mcp=["docs"], plugins=["notify", "on"]), keep_pins=False)
    text = (tmp_path / "opencode.json").read_text()
    assert (json.loads(text)["mcp"], json.loads(text)["plugin"]) == ({"docs": {}}, ["notify@1"])
    assert "literal-key" not in text
    assert "paid/model" not in text
    assert list(adapted.keys.values()) == ["literal-key"]
    assert [file.name for file in tmp_path.glob(".opencode/plugin*/*")] == ["on.js"]
    assert (tmp_path / ".opencode/agents/x/a.md").read_text() == "---\nmode: subagent\n---\nmodel: stays\n"


def test_a_hosted_providers_entry_comes_from_the_program(home):
    opencode = find_opencode("1.19.5")
    catalogue = small_catalogue(opencode, ["openai/gpt-4.1"], {})
    assert list(catalogue) == ["openai"]
    assert catalogue["openai"]["models"]["gpt-4.1"]["tool_call"] is True
    assert small_catalogue(opencode, ["openai/newer-than-the-program"], {}) is None


def test_a_login_is_never_renewed_behind_the_users_back(home):
    def stored(expires):
        login = {"type": "oauth", "access": "a", "refresh": "r", "expires": expires * 1000}
        write(home, {"opencode/auth.json": json.dumps({"p": login, "other": {"type": "api", "key": "k"}})})
        return account.logins(OpenCode(home, "1.19.5", 1), ["p"])

    assert stored(time.time() + 60) == {"p": {"type": "oauth", "access": "a", "refresh": "r", "expires": account.NEVER}}
    with pytest.raises(InputError, match="expired"):
        stored(time.time() - 60)


def test_the_key_for_ci_goes_to_one_provider_only(home, monkeypatch):
    monkeypatch.setenv("EVALRUN_API_KEY", "k")
    opencode = OpenCode(home, "1.19.5", 1)
    assert account.logins(opencode, ["p"]) == {"p": {"type": "api", "key": "k"}}
    assert account.logins(opencode, ["p", "q"]) == {}
    assert account.logins(opencode, ["p"], others=True) == {"p": {"type": "api", "key": "k"}}


def fake_opencode(folder, version):
    write(folder, {"opencode": f"#!/bin/sh\necho {version}\n"})
    (folder / "opencode").chmod(0o755)
    return folder / "opencode"


@pytest.mark.parametrize("version", ["1.1.65", "0.15.30"])
def test_an_old_opencode_on_path_gives_way_to_ours(tmp_path, monkeypatch, caplog, version):
    caplog.set_level("INFO", "evalrun")
    fake_opencode(tmp_path, version)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert find_opencode().version == PINNED
    assert f"{version}, too old" in caplog.text
    assert find_opencode(to_export=True).version == version


def test_an_old_opencode_that_is_named_is_refused(tmp_path):
    for spec in ("1.13.9", str(fake_opencode(tmp_path, "1.2.0"))):
        with pytest.raises(InputError, match=r"1\.14 or later"):
            find_opencode(spec)


def test_a_deprecated_model_is_called_that(home):
    models = {"fast-1": {"status": "deprecated"}, "fast-2": {}}
    write(home, {"opencode/models.json": json.dumps({"acme": {"models": models}})})
    with pytest.raises(InputError, match=r"deprecated.*acme/fast-2"):
        small_catalogue(find_opencode(PINNED), ["acme/fast-1"], {})


def test_the_server_gets_the_users_registry_and_no_file_gets_its_token(home, monkeypatch):
    lines = [
        "\ufeffregistry = http://npm.test/",
        "@a:registry=http://a.test/",
        "//a.test/:_authToken=t0ken",
        "prefix=/x",
    ]
    write(home, {"npmrc": "\r\n".join([*lines, "; registry=http://old.test/"])})
    monkeypatch.setenv("npm_config_userconfig", str(home / "npmrc"))
    environment = prepare(OpenCode(home, PINNED, 1), home / "server", home / "sh", Access(), Adapted()).environment
    assert Path(environment["npm_config_userconfig"]).read_text().splitlines() == [
        "registry=http://npm.test/",
        "@a:registry=http://a.test/",
        "//a.test/:_authToken=${EVALRUN_KEY_0}",
    ]
    assert environment["EVALRUN_KEY_0"] == "t0ken"


def test_opencode_keeps_its_place_in_line_at_a_local_server(home):
    local = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "http://127.0.0.1:1"}, "models": {"m": {}}}
    prepare(find_opencode(PINNED), home / "server", home / "sh", Access(["local/m"]), Adapted({"local": local}))
    config = json.loads((home / "server/config/opencode/opencode.json").read_text())
    assert config["provider"]["local"]["options"]["headerTimeout"] > 3_600_000


@pytest.mark.parametrize(
    "front", ["model: a/b\nagent: x", '"model": a/b\r\nagent: x', '{"model": "a/b", "agent": "x"}']
)
def test_a_commands_pin_is_dropped_however_it_is_written(front):
    text = without_pin(".opencode/commands/git/x.md", f"---\n{front}\n---\nUse the model: well.\n".encode()).decode()
    parts = split(text, Problems(Path()))
    assert (parts.front, parts.body) == ({"agent": "x"}, "Use the model: well.")


def test_the_effort_in_force_is_one_that_the_model_has():
    agent = AgentInfo(id="a", mode="primary", prompt="", hidden=False, permissions=[], effort="high")
    models = {"p/deep": ModelInfo(efforts=["low", "high"]), "p/plain": ModelInfo()}
    chosen = [effort(flag, agent, "p/deep", models) for flag in (None, " Low", "default")]
    assert (chosen, effort(None, agent, "p/plain", models)) == (["high", "low", ""], "")
    with pytest.raises(InputError, match="It has low, high"):
        effort("max", agent, "p/deep", models)
