import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.environment import slot as slot_module
from evalrun.environment.workspace import Workspace
from evalrun.errors import InputError
from tests.support import write

FILES = {"project/a": "1", "project/d/b": "2", "project/d/e/c": "3", "tmp/.keep": "", "home/.keep": ""}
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


def new_slot(folder, files=FILES):
    write(folder / "template", files)
    slot = Workspace(folder / "slot", folder / "template")
    slot.reset()
    return slot


def state(root):
    paths = [Path(folder, name) for folder, folders, files in os.walk(root) for name in folders + files]
    return {str(path.relative_to(root)): (path.lstat().st_mode, path.is_file() and path.read_text()) for path in paths}


@given(st.lists(st.lists(st.tuples(DEEDS, PATHS, PATHS), max_size=6), min_size=1, max_size=3), st.booleans())
def test_a_reset_undoes_whatever_was_done(trials, watched):
    with tempfile.TemporaryDirectory() as folder:
        slot = new_slot(Path(folder))
        if not watched:
            slot.watch.close()
        for deeds in trials:
            for deed, path, other in deeds:
                with suppress(OSError):
                    deed(slot.project / path, slot.project / other)
            slot.changes()
            slot.reset()
            assert state(slot.root) == state(slot.template)
        slot.close()


def test_a_reset_does_not_follow_a_link_out_of_the_slot(tmp_path):
    slot = new_slot(tmp_path)
    write(tmp_path, {"outside/b": "precious", "outside/n": "precious"})
    (slot.project / "d/n").write_text("new")
    shutil.rmtree(slot.project / "d")
    (slot.project / "d").symlink_to(tmp_path / "outside")
    assert "precious" not in [change.content for change in slot.changes()]
    slot.reset()
    assert [file.read_text() for file in (tmp_path / "outside").iterdir()] == ["precious"] * 2


def test_changes_are_counted_from_the_cases_own_files(tmp_path):
    slot = new_slot(tmp_path)
    slot.give({"a": "given", "kept": "given", "gone": "given", "/tmp/t": "given"})
    (slot.project / "a").write_text("1")
    (slot.project / "gone").unlink()
    (slot.project / "d/b").write_text("2")
    shutil.rmtree(slot.project / "d/e")
    write(slot.tmp, {"deep/new": "made"})
    assert [(change.path, change.action, change.content) for change in slot.changes()] == [
        ("/tmp/deep/new", "added", "made"),
        ("a", "modified", "1"),
        ("d/e/c", "deleted", None),
        ("gone", "deleted", None),
    ]


def test_a_cases_file_cannot_lead_outside(tmp_path):
    slot = new_slot(tmp_path)
    (slot.project / "door").symlink_to(tmp_path)
    with pytest.raises(InputError, match="outside the workspace"):
        slot.give({"door/x": ""})


def test_a_reset_looks_only_at_what_was_touched(tmp_path, monkeypatch):
    slot = new_slot(tmp_path, FILES | {f"project/many/{n}": "" for n in range(300)})
    if not slot.watch.inotify:
        pytest.skip("needs inotify")
    looked, status = [], slot_module._status
    monkeypatch.setattr(slot_module, "_status", lambda root, path: looked.append(path) or status(root, path))
    (slot.project / "many/7").write_text("changed")
    slot.reset()
    assert set(looked) == {"project/many/7"}


@pytest.mark.parametrize(
    ("text", "moved"),
    [("rm /tmp/*.log", True), ("Look in /tmp.", True), ("a/tmp/b", False), ("/tmpfile", False), ("~/tmp", False)],
)
def test_only_the_real_tmp_is_moved(tmp_path, text, moved):
    slot = new_slot(tmp_path)
    assert (slot.localise(text) != text) == moved
    assert slot.generalise(slot.localise(text)) == text
