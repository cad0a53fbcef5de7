"""Each row is what OpenCode 1.19.5 was seen to do with such a file."""

import pytest
import yaml

from evalrun.cases.config import Config
from evalrun.cases.definitions import read_definitions
from evalrun.project import Project
from tests.cases.support import agent_file
from tests.support import write

REST = "permission:\n  bash: deny\n---\nBody"


def definition(root, text, encoding="utf-8"):
    file = root / ".opencode/agents/a.md"
    file.parent.mkdir(parents=True)
    file.write_bytes(text.encode(encoding))
    [found] = read_definitions(Project(root), Config())
    return found


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff---\n{REST}".replace("\n", "\r\n"),
        f"--- \n{REST}",
        f"---yaml\n{REST}",
        f"---\ndescription:\thi\t\n{REST}",
        f'---\ndescription: "a\nb"\n{REST}',
        f"---\nx: [a:b, http://x?y]\n{REST}",
        "---\nx: &a\n  bash: deny\npermission:\n  <<: *a\n---\nBody",
    ],
)
def test_what_opencode_reads_is_read(tmp_path, text):
    found = definition(tmp_path, text)
    assert (found.problem, found.front["permission"], found.body, found.text) == ("", {"bash": "deny"}, "Body", None)


def test_a_colon_is_forgiven_and_made_safe_for_a_second_reading(tmp_path):
    found = definition(tmp_path, f"---\ndescription: Use when: you like\n{REST}")
    assert found.problem == ""
    assert yaml.safe_load(found.text.split("---")[1]) == found.front
    assert found.front == {"description": "Use when: you like", "permission": {"bash": "deny"}}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f"---\nx:\n  y: a: b\n{REST}", 3, "do everything"),
        (f"\n---\n{REST}", 1, "do everything"),
        (f"----\n{REST}", 1, "do everything"),
        (f"---\na: 1\na: 2\n{REST}", 3, "do everything"),
        ("---\npermission:\n  bash:\n    *: deny\n---\nBody", 4, "do everything"),
        (f"---\ndescription: @me\n{REST}", 2, "do everything"),
        (f'---\ndescription: "a" b\n{REST}', 2, "do everything"),
        (f'---\ndescription: "a\\d"\n{REST}', 2, "do everything"),
        (f"---\nx: !foo a\n{REST}", 2, "do everything"),
        ("---\n- a\n---\nBody", 2, "do everything"),
        ("---\npermission: deny\n", 1, "never ends"),
        ("---\nmode: primary\n---\n\n", 3, "no prompt"),
        ("---\ntools:\n  bash: no\n---\nBody", 2, "refuses the project"),
        ("---\nmode: Primary\n---\nBody", 2, "refuses the project"),
        ("---\ndescription:\n---\nBody", 2, "refuses the project"),
    ],
)
def test_what_opencode_misreads_is_a_problem(tmp_path, text, line, words):
    problem = definition(tmp_path, text).problem
    assert f"a.md:{line}:" in problem
    assert words in problem


def test_the_workspace_folder_is_laid_over_the_root_file_by_file(tmp_path):
    files = {".opencode/agent/a.md": agent_file(), ".opencode/agent/b.md": agent_file()}
    write(tmp_path, files | {"sample/.opencode/agent/b.md": "Sample's."})
    found = read_definitions(Project(tmp_path), Config(workspace="sample"))
    assert [(it.path, it.body) for it in found] == [("a", "You help."), ("b", "Sample's.")]


@pytest.mark.parametrize(("encoding", "refused"), [("latin-1", False), ("utf-16", True)])
def test_another_encoding_matters_only_where_it_hides_the_front_matter(tmp_path, encoding, refused):
    assert bool(definition(tmp_path, f"---\n{REST} café", encoding).problem) is refused
