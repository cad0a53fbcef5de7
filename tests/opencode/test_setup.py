"""What is prepared before a server starts."""

import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.config import Config
from evalrun.cases.opencode_json import parse_config
from evalrun.errors import InputError
from evalrun.opencode import account
from evalrun.opencode.adapt import adapt
from evalrun.opencode.catalogue import small_catalogue
from evalrun.opencode.install import OpenCode, find_opencode
from tests.support import write


@pytest.fixture
def home(tmp_path, monkeypatch):
    for kind in ("DATA", "CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path))
    monkeypatch.delenv("EVALRUN_API_KEY", raising=False)
    return tmp_path


@given(st.dictionaries(st.text(), st.recursive(st.text() | st.integers() | st.none(), st.lists, max_leaves=5)))
def test_a_config_with_comments_reads_as_its_json(config):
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
