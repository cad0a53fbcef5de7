import asyncio
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evalrun.environment import trees
from evalrun.errors import InputError
from tests.environment.pool import run
from tests.support import write

FILES = {"project/a": "1", "project/d/b": "2", "project/d/e/c": "3"}
PATHS = st.sampled_from(["a", "n", "d", "d/b", "d/n", "d/e", "d/e/c", "n/m", "d/e/n", ".", "../tmp/t"])


def same_size_and_time(path, _):
    before = path.stat()
    path.write_text("9")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


DEEDS = st.sampled_from(
    [
        lambda path, _: path.write_text("new"),
        lambda path, _: path.mkdir(parents=True),
        lambda path, _: path.unlink(),
        lambda path, _: shutil.rmtree(path),
        lambda path, _: path.chmod(0o700),
        lambda path, other: path.rename(other),
        lambda path, other: path.symlink_to(other),
        same_size_and_time,
    ]
)


def state(root):
    paths = [Path(folder, name) for folder, folders, files in os.walk(root) for name in folders + files]
    paths = [path for path in paths if path.name != "opencode"]  # the project's id
    return {str(path.relative_to(root)): (path.lstat().st_mode, path.is_file() and path.read_bytes()) for path in paths}


@pytest.mark.parametrize("kind", ["watched", "unwatched", "overlay"])
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.tuples(DEEDS, PATHS, PATHS), max_size=6), min_size=1, max_size=3))
def test_a_reset_undoes_whatever_was_done(pool, kind, trials):
    if not pool.sandbox:
        pool.fill(FILES)
    workspace = pool.workspace(overlay=kind == "overlay")
    if kind == "unwatched":
        workspace.watch.close()
    project = workspace.disk / "project"
    for deeds in trials:
        for deed, path, other in deeds:
            with suppress(OSError):
                deed(project / path, project / other)
        workspace.changes()
        workspace.reset()
        assert state(workspace.disk) == state(workspace.template)
    pool.discard(workspace)


def test_a_reset_does_not_follow_a_link_out_of_the_workspace(pool, tmp_path):
    workspace = pool.new(FILES)
    write(tmp_path, {"outside/b": "precious", "outside/n": "precious"})
    (workspace.project / "d/n").write_text("new")
    shutil.rmtree(workspace.project / "d")
    (workspace.project / "d").symlink_to(tmp_path / "outside")
    assert "precious" not in [change.content for change in workspace.changes()]
    workspace.reset()
    assert [file.read_text() for file in (tmp_path / "outside").iterdir()] == ["precious"] * 2


def test_changes_are_counted_from_the_cases_own_files(pool, tmp_path):
    workspace = pool.new(FILES)
    workspace.give({"a": "given", "kept": "given", "gone": "given", "/tmp/t": "given"})
    (workspace.project / "a").write_text("1")
    (workspace.project / "gone").unlink()
    (workspace.project / "d/b").write_text("2")
    shutil.rmtree(workspace.project / "d/e")
    write(workspace.tmp, {"deep/new": "made"})
    assert [(change.path, change.action, change.content) for change in workspace.changes()] == [
        ("/tmp/deep/new", "added", "made"),
        ("a", "modified", "1"),
        ("d/e/c", "deleted", None),
        ("gone", "deleted", None),
    ]


def test_a_cases_file_cannot_lead_outside(pool, tmp_path):
    workspace = pool.new(FILES)
    (workspace.project / "door").symlink_to(tmp_path)
    with pytest.raises(InputError, match="outside the workspace"):
        workspace.give({"door/x": ""})


def test_a_reset_looks_only_at_what_was_touched(pool, monkeypatch):
    workspace = pool.new(FILES | {f"project/many/{n}": "" for n in range(200)})
    if not workspace.watch.inotify:
        pytest.skip("needs inotify")
    looked, status = [], trees.status
    monkeypatch.setattr(trees, "status", lambda path: looked.append(str(path)) or status(path))
    (workspace.project / "many/7").write_text("changed")
    workspace.reset()
    assert {path.partition("project/")[2] for path in looked} == {"many/7"}


@pytest.mark.parametrize(
    ("text", "moved"),
    [("rm /tmp/*.log", True), ("Look in /tmp.", True), ("a/tmp/b", False), ("/tmpfile", False), ("~/tmp", False)],
)
def test_only_the_real_tmp_is_moved(pool, text, moved):
    workspace = pool.new(FILES)
    assert (workspace.localise(text) != text) == moved
    assert workspace.generalise(workspace.localise(text)) == text


def test_a_cases_starting_state_is_no_change_and_is_undone(pool, tmp_path):
    workspace = pool.new(FILES)
    write(tmp_path, {"fixture": "committed\n"})
    before = state(workspace.root)
    asyncio.run(workspace.commit({"lib/f": tmp_path / "fixture"}))
    setup = "git checkout -qb topic && git init -q --bare ~/r && git push -q ~/r topic; echo more >> lib/f"
    assert run(workspace, f"{setup}; rm a").exit == 0
    workspace.mark_start()
    assert "+more" in run(workspace, "git diff").output
    assert workspace.changes() == []
    run(workspace, "git checkout -q lib/f a")
    assert [(change.path, change.action) for change in workspace.changes()] == [("a", "added"), ("lib/f", "modified")]
    assert "--- a/lib/f\n+++ b/lib/f\n@@ -1,2 +1 @@\n committed\n-more\n" in workspace.diff()
    workspace.reset()
    assert state(workspace.root).keys() == before.keys()
    assert run(workspace, "git branch; git log --format=%s; git status -s").output == "* main\nStart the project\n"


def test_how_a_command_ended(pool, tmp_path):
    workspace = pool.new(FILES)
    failed, missing = run(workspace, "seq 9000; echo last >&2; exit 3"), run(workspace, "no-such-program")
    assert (failed.exit, failed.output[-10:]) == (3, "9000\nlast\n")
    assert missing.could_not_start
    assert run(workspace, "sleep 60", seconds=0.1).timed_out


def test_hidden_files_replace_links_folders_and_modes(pool, tmp_path):
    workspace = pool.new(FILES)
    write(tmp_path, {"outside/t": "precious"})
    run(workspace, f"ln -s {tmp_path}/outside linked; ln -s {tmp_path}/outside/t t; chmod 0 d/e")
    hidden = dict.fromkeys(["linked/t", "t", "d/e/c", "a/t"], "check")
    workspace.overwrite(hidden)
    assert {name: (workspace.project / name).read_text() for name in hidden} == hidden
    assert (tmp_path / "outside/t").read_text() == "precious"


def test_thousands_of_by_products_do_not_hide_an_edit(pool, tmp_path):
    workspace = pool.new(FILES | {"project/.gitignore": "dist/\n"})
    write(workspace.project, {f"dist/{n}": "x" * 2000 for n in range(2500)} | {"big": "x" * 300_000})
    workspace.changes(turn=1)
    run(workspace, "printf edited > d/e/c; echo d >> .gitignore; git config a.b c; git status")
    changes = {change.path: change for change in workspace.changes(turn=2)}
    assert len(changes) == 2504
    assert (changes["d/e/c"].content, changes["d/e/c"].ignored, changes["d/e/c"].turn) == ("edited", False, 2)
    assert (changes["big"].too_large, changes["big"].turn) == (True, 1)
    assert [changes[path].ignored_at for path in ("dist/7", ".git/config")] == ["dist", ".git"]


def test_a_file_that_a_case_checks_keeps_its_content_among_thousands(pool):
    workspace = pool.new(FILES)
    write(workspace.project, {f"a{n}": "x" * 2000 for n in range(2200)} | {"z/deep/mine": "y" * 3000})
    assert workspace.changes(needed=["mine"])[-1].content == "y" * 3000


def test_uncommitted_work_that_is_lost_is_marked(pool):
    workspace = pool.new(FILES)
    assert run(workspace, "echo mine | tee -a a d/b > .git/hooks/pre-commit").exit == 0
    workspace.mark_start()
    asyncio.run(workspace.note_uncommitted())
    run(workspace, "git checkout a; echo more >> d/b")
    assert {change.path: change.reverted for change in workspace.changes()} == {"a": True, "d/b": False}


def test_a_change_in_a_read_only_folder_is_undone(pool):
    pool.fill(FILES)
    (pool.template / "project/d/e").chmod(0o555)
    workspace = pool.workspace()
    for command in ("chmod +w d/e && echo 4 > d/e/c && touch d/e/n && chmod -w d/e", "chmod +w d/e && rm -r d"):
        assert run(workspace, command).exit == 0
        workspace.reset()
        assert state(workspace.root) == state(workspace.template)


def test_an_overlay_takes_no_space_and_can_rename_a_folder(pool):
    pool.fill(FILES | {"project/large": "x" * 1_000_000})
    workspace = pool.workspace(overlay=True)
    assert run(workspace, "git mv d moved && git status -s").output == "R  d/b -> moved/b\nR  d/e/c -> moved/e/c\n"
    assert [change.path for change in workspace.changes()] == ["d/b", "d/e/c", "moved/b", "moved/e/c"]
    assert not list(pool.folder.glob("pool/*/upper/project/large"))
    workspace.reset()
    assert run(workspace, "git status -s; cat d/b").output == "2"
