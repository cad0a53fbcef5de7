"""Shards, and `results merge`."""

import json
import shutil

import pytest

from evalrun.cases.config import Config, Publish, Success
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.local import last_failures
from evalrun.results.shards import merge
from evalrun.results.stored.branch import read_runs
from tests.results.samples import play, trial
from tests.support import commit, git

LENIENT = Config(success=Success(pass_rate=50))
EVERYWHERE = [trial("unscripted", "skip"), trial("old", model="recorded")]
SHARES = [[trial("a"), trial("b", "fail", words="PRIVATE")], [trial("a", number=2), trial("b", number=2)], []]


def shard(root, index, played=None, count=3, config=LENIENT, **header):
    played = SHARES[index - 1] if played is None else played
    return play(root, played, config, {"shard": (index, count), "planned": range(4)} | header)[0]


def test_shards_become_one_run_in_a_repository_that_has_only_their_files(repo, tmp_path, evalrun):
    commit(repo)
    codes = [shard(repo, index, SHARES[index - 1] + EVERYWHERE * (index < 3)) for index in (1, 2, 3)]
    assert codes == [0, 0, 0]
    assert read_runs(Project(repo)) == ([], [])
    assert git(repo, "status", "--porcelain") == ""

    git(tmp_path, "init", "other")
    other = tmp_path / "other"
    for _ in range(2):
        assert evalrun(other, "results", "merge", repo / "results").returncode == 0
    [run], _ = read_runs(Project(other))
    assert (run.shard, run.commit) == (None, git(repo, "rev-parse", "HEAD"))
    counts = [(result.id, result.passed, result.failed) for result in run.results]
    assert counts == [("a", 2, 0), ("b", 1, 1), ("unscripted", 0, 0), ("old", 1, 0)]
    assert "step 2, agent: write notes.md" in (other / "results/report.md").read_text()


def test_the_merged_run_is_the_last_run_where_its_shards_played(repo, evalrun):
    for index in (1, 2, 3):
        shard(repo, index)
    evalrun(repo, "results", "merge")
    assert {key[2] for key in last_failures(Project(repo))} == {"b"}


@pytest.mark.parametrize("public", [False, True])
def test_a_shard_carries_only_the_conversations_that_are_published(repo, public):
    shard(repo, 1, count=1, config=Config(publish=Publish(conversations=public)))
    trials = json.loads((repo / "results/shards/shard-1-of-1.json").read_text())["trials"]
    assert [found["id"] for found in trials if "transcript" in found] == ["b"] * public


@pytest.mark.parametrize(
    ("second", "why"),
    [
        (None, "Shard 2/3 is missing"),
        ({"count": 2}, "number of shards"),
        ({"variant": "gpt"}, "prompt variant"),
        ({"planned": range(5)}, "selection of cases"),
        ({"prompts": {"helper": "new"}}, "prompt of helper"),
        ({"config": Config()}, "config of helper"),
        ({"played": [trial("a", number=2, model="acme/small")]}, "acme/small"),
        ({"played": [trial("c", model="scripted"), trial("d", model="scripted")]}, "real and scripted"),
        ({"played": [trial("a", number=2, hash="edited")]}, "edited"),
        ({"played": [trial("a"), trial("b", number=2)]}, "Trial 1 of a .* is in 2 shards"),
        ({"played": [trial("a", number=2)]}, "3 of the run's 4 trials"),
    ],
)
def test_shards_that_are_not_one_whole_run_are_refused(repo, second, why):
    shard(repo, 1, prompts={"helper": "old"})
    shard(repo, 3)
    if second:
        shard(repo, 2, **second)
    with pytest.raises(InputError, match=why):
        merge([repo / "results"])


def test_a_doubled_shard_another_commit_and_other_files_are_refused(repo, tmp_path):
    commit(repo)
    for index in (1, 2, 3):
        shard(repo, index)
    folder = repo / "results/shards"
    copy = shutil.copy(folder / "shard-2-of-3.json", tmp_path / "copy.json")
    for places, why in [
        ([folder, copy], "2/3 is given twice"),
        ([repo / "results/latest.json"], "is no shard"),
        ([repo / ".git"], "holds no shard"),
        ([repo / "absent.json"], "Cannot read"),
    ]:
        with pytest.raises(InputError, match=why):
            merge(places)
    commit(repo)
    shard(repo, 3)
    with pytest.raises(InputError, match="differ in the commit"):
        merge([folder])
