import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from evalrun.comparison.base import open_base
from evalrun.comparison.hunks import edits_of, hunks_between
from evalrun.comparison.trees import changed_files
from evalrun.project import Project
from tests.support import commit, write

TEXTS = st.lists(st.sampled_from([b"a\n", b"b\r\n", b"\n", b"@@ -1 +1 @@\n", b"\xff\r", b"c", b"\0"]), max_size=8)


def trees(folder, before, after, name="file"):
    sides = [Project(Path(folder, side)) for side in ("base", "head")]
    for side, content in zip(sides, (before, after), strict=True):
        side.root.mkdir()
        (side.root / name).write_bytes(content)
    return sides


@settings(max_examples=60, deadline=None, derandomize=True)
@given(TEXTS.map(b"".join), TEXTS.map(b"".join))
def test_all_hunks_together_make_the_head(before, after):
    with tempfile.TemporaryDirectory() as folder:
        base, head = trees(folder, before, after)
        edits = edits_of(base, hunks_between(base, head, changed_files(base, head)))
        assert (edits["file"].content if edits else before) == after


def test_a_hunk_goes_by_its_line_in_the_head_and_applies_alone(tmp_path):
    base, head = trees(tmp_path, b"a\nb\nc\nd\ne\n", b"new\nnew\na\nc\nD\ne\n")
    hunks = hunks_between(base, head, ["file"])
    assert [hunk.line for hunk in hunks] == [1, 4, 5]
    assert edits_of(base, hunks[1:2])["file"].content == b"a\nc\nd\ne\n"


def test_json_that_a_hunk_alone_would_break_stays_whole(tmp_path):
    base, head = trees(tmp_path, b'{\n"a": 1\n}\n', b'{\n"b": {\n"a": 1\n}\n,"c": 2\n}\n', "opencode.json")
    assert [(hunk.line, hunk.whole_file) for hunk in hunks_between(base, head, ["opencode.json"])] == [(2, "replaced")]


def test_files_links_and_modes_change_as_wholes_and_nothing_is_written_through_a_link(repo, tmp_path):
    write(tmp_path, {"outside/a.md": "mine"})
    (repo / "docs").symlink_to(tmp_path / "outside")
    commit(repo, {"gone.md": "x", "run.sh": "x", "same.md": "x"})
    (repo / "docs").unlink()
    (repo / "gone.md").unlink()
    (repo / "run.sh").chmod(0o755)
    write(repo, {"docs/a.md": "theirs"})
    with open_base(Project(repo), "HEAD") as base:
        hunks = hunks_between(base.project, Project(repo), changed_files(base.project, Project(repo)))
        assert [(hunk.file, hunk.whole_file) for hunk in hunks] == [
            ("docs/a.md", "added"),
            ("run.sh", "replaced"),
            ("docs", "deleted"),
            ("gone.md", "deleted"),
        ]
        base.trees.edited(base.project, "one", edits_of(base.project, hunks[:1]))
        whole = base.trees.edited(base.project, "all", edits_of(base.project, hunks))
        assert changed_files(whole, Project(repo)) == []
        assert not (base.project.root / "run.sh").stat().st_mode & 0o100
    assert (tmp_path / "outside/a.md").read_text() == "mine"
