import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from evalrun.scaffold.files import quoted
from evalrun.scaffold.source import is_local, source_of, workflows


@pytest.mark.parametrize(
    ("record", "source", "local"),
    [
        ({"url": "https://me:token@h/r", "vcs_info": {"vcs": "git", "commit_id": "1"}}, "git+https://h/r@1", False),
        ({"url": "ssh://git@h/r", "vcs_info": {"vcs": "git", "commit_id": "1"}}, "git+ssh://git@h/r@1", False),
        ({"url": "https://h/a.zip?token=1", "subdirectory": "b"}, "https://h/a.zip#subdirectory=b", False),
        ({"url": "file:///r", "vcs_info": {"vcs": "git", "commit_id": "1"}}, "git+file:///r@1", True),
        ({"url": "file:///a%20b.whl"}, "file:///a%20b.whl", True),
    ],
)
def test_the_source_comes_from_the_installers_record(record, source, local):
    assert (source_of(record), is_local(source)) == (source, local)
    assert {yaml.safe_load(text)["env"]["EVALRUN_SOURCE"] for text in workflows(source).values()} == {source}


@given(st.text() | st.just('"\n${{ secrets.A }}\\'))
def test_any_source_stays_one_inert_value(source):
    text = workflows(source)["evalrun-main.yml"]
    [line] = [line for line in text.split("\n") if line.startswith("  EVALRUN_SOURCE:")]
    assert set(yaml.safe_load(line)["EVALRUN_SOURCE"]).isdisjoint('$"\\\n{')


@given(st.text() | st.just("a: b #c\x85\u2028\x7f\U0001f600"))
def test_any_name_or_description_stays_one_value(text):
    assert yaml.safe_load(f"key: {quoted(text)}") == {"key": text}
