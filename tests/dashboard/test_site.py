import posixpath
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.made_up_history import failed_trial, many, store
from evalrun.dashboard import contents
from evalrun.dashboard.build import build_site
from evalrun.dashboard.folder import write_folder
from evalrun.dashboard.shell import build_shell
from evalrun.errors import InputError
from evalrun.results.local import LocalRun
from evalrun.results.stored import branch, conversations
from tests.dashboard.samples import draw, result, run, runs, shell
from tests.support import git, write

SAID = "ignores quantities"  # in the made-up conversation


def rendered(history):
    with tempfile.TemporaryDirectory() as folder:
        return draw(store(Path(folder), history))


def broken_links(files):
    for name, text in files.items():
        for target, anchor in re.findall(r'href="([^"#?]*)[^"#]*#?([^"]*)"', text):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target)) if target else name
            needs_id = anchor and "older-" not in path  # there a script finds the run
            if path not in shell().files and (path not in files or (needs_id and f'id="{anchor}"' not in files[path])):
                yield name, target, anchor


def holds(folder, text):
    return any(text.encode() in path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.fixture
def failed_here(repo):
    """A stored run whose conversation is in the results folder alone."""
    failed = run(0, result("F", category="approval"))
    project = store(repo, [failed])
    LocalRun.create(project, failed, "").add(failed_trial(failed.results[0]))
    return project


def test_an_empty_repository_builds_and_stays_clean(repo, evalrun):
    done = evalrun(repo, "site", "build")
    assert (done.returncode, done.stderr) == (0, "")
    assert "No runs yet" in (repo / "build/site/index.html").read_text()
    assert git(repo, "status", "--porcelain") == ""


def test_a_build_holds_local_conversations_only_on_request(failed_here, evalrun, tmp_path):
    out = tmp_path / "out"
    done = evalrun(failed_here.root, "site", "build", "--out", out, "--local-conversations")
    assert holds(out, SAID)
    assert "before you publish" in done.stderr
    done = evalrun(failed_here.root, "site", "build", "--out", out)
    assert not holds(out, SAID)
    assert not holds(out, "before you had agreed")
    assert "site serve" in done.stdout


def test_a_conversation_that_an_earlier_version_published_opens(repo):
    failed = run(0, result("F"))
    project = store(repo, [failed])
    content = (Path(__file__).parent / "published-1.json").read_bytes()
    conversations.refresh(repo, {f"{failed.id}/36500-days/helper.json": content}, {})
    write(repo, {"agents/helper/config.yaml": "publish: {conversations: true, days: 36500}"})
    page = draw(project)[f"runs/{failed.id}.html"]
    assert SAID in page
    assert "Offending step" in page


def test_serve_shows_local_conversations_and_new_runs_to_this_machine_alone(failed_here, evalrun):
    command = [sys.executable, "-m", "evalrun", "site", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=failed_here.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", server.stdout.readline()).groups()
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                assert "1 case is failing" in client.get("/").text
                assert SAID in client.get(f"/runs/{run(0, result('F')).id}.html").text
                assert client.get("/", headers={"Host": "other.invalid"}).status_code == 403
                assert client.get("/models?a=b").headers["Location"] == "/models/?a=b"
                assert client.get("/.git/config").status_code == 404
                branch.append(failed_here, [run(1, result("P"))])
                assert "Every case that ran passes" in client.get("/").text
            second = evalrun(failed_here.root, "site", "serve", "--port", port)
            assert (second.returncode, "--port 0" in second.stderr) == (2, True)
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def test_a_folder_of_the_users_is_refused(repo, evalrun):
    write(repo, {"docs/index.html": "mine"})
    done = evalrun(repo, "site", "build", "--out", "docs")
    assert (done.returncode, "new or empty folder" in done.stderr) == (2, True)
    with pytest.raises(InputError, match="is a file"):
        write_folder(repo / "docs/index.html", {})
    assert (repo / "docs/index.html").read_text() == "mine"


def test_a_new_build_replaces_only_the_last_builds_files(tmp_path):
    out = tmp_path / "out"
    write_folder(out, {"index.html": b"old", "runs/old.html": b"old"})
    write(tmp_path, {"out/CNAME": "mine", "beside": "mine"})
    with (out / ".evalrun-site").open("a") as manifest:
        manifest.write("\n../beside")
    write_folder(out, {"index.html": b"new"})
    files = {path.name for path in tmp_path.rglob("*") if path.is_file()}
    assert files == {".evalrun-site", "CNAME", "beside", "index.html"}


def test_only_the_look_is_taken_from_mkdocs_yml(repo):
    project = store(repo, runs("P"))
    git(repo, "remote", "add", "origin", "https://me:s3cret@github.com/me/agents.git")
    settings = """
        site_name: Ours & <b>theirs</b>
        site_dir: ../docs
        hooks: [missing.py]
        theme: {name: material, font: {text: Roboto}, palette: {primary: teal}}
        markdown_extensions: [{toc: {slugify: !!python/name:os.system ''}}]
    """
    write(repo, {"site/mkdocs.yml": settings, "docs/mine.md": "mine"})
    page = b"".join(text for name, text in build_site(project, print, local=False).draw().items() if ".html" in name)
    assert b"Ours &amp; &lt;b&gt;theirs" in page
    assert b'data-md-color-primary="teal"' in page
    assert b"https://github.com/me/agents/commit/c0ffee0" in page
    assert not re.search(rb"s3cret|fonts\.g|<b>theirs", page)
    assert (repo / "docs/mine.md").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("site_name: [", "line 1"), ("site_name: [a]", "site_name"), ("theme: {icon: {logo: no/such}}", "no/such")],
)
def test_a_bad_mkdocs_yml_is_named(tmp_path, text, cause):
    write(tmp_path, {"mkdocs.yml": text})
    with pytest.raises(InputError, match=rf"mkdocs\.yml.*{cause}"):
        build_shell(tmp_path / "mkdocs.yml")


def test_odd_histories_give_whole_sites():
    runs = [
        run(0),
        run(1, result("S", model="")),
        run(2, result("E", agent="lost")),
        run(3, result("F", model="recorded")),
        run(4, result("F"), imported=True, commit=""),
        run(5, result("P", model="acme/small"), imported=True),
        run(6, result("P", failed=1, min_pass_rate=0.5), result("F", id="ASK"), tier="custom"),
    ]
    files = rendered(runs)
    assert list(broken_links(files)) == []
    assert "1 case failed in an ad hoc run" in files["index.html"]
    assert "No verdict on 1 case" in rendered(runs[:-1])["index.html"]
    assert "1 recorded session" in files["index.html"]
    assert sum(name.startswith("cases/helper-ask-") for name in files) == 2


def test_only_the_newest_branches_have_a_page():
    files = rendered([run(day, result("P"), branch=f"idea-{day}") for day in range(20)])
    assert sum(name.startswith("series-") for name in files) == contents.MOST_BRANCH_SERIES
    assert "5 more series have no page" in files["index.html"]
    assert list(broken_links(files)) == []


@pytest.mark.parametrize("config", ["workspace: gone", "models: {a: b}", "opencode_folder: ../outside", "\t- ["])
def test_a_broken_config_does_not_stop_a_build(repo, config):
    write(repo, {"agents/config.yaml": config, "agents/helper/tests/ask.yaml": "prompt: Go"})
    assert "1 case is failing" in draw(store(repo, [run(0, result("F"), prompts={"helper": "1"})]))["index.html"]


def test_every_page_that_shows_a_scripted_run_says_so():
    files = rendered([run(0, result("P", model="scripted"))])
    silent = [name for name, text in files.items() if "scripted: prompt not tested" not in text]
    assert silent == ["models/index.html", "prompts/index.html"]


def test_past_the_limits_failures_keep_their_pages_and_every_run_stays_listed(monkeypatch):
    for name, most in {"ARCHIVE_ROWS": 10, "MOST_RUN_PAGES": 4, "MOST_CASE_PAGES": 5, "MOST_SERIES": 2}.items():
        monkeypatch.setattr(contents, name, most)
    history = list(many(45, 8, agents=3))
    files = rendered(history)
    assert list(broken_links(files)) == []
    assert [sum(name.startswith(kind) for name in files) for kind in ("series-", "runs/2", "cases/agent")] == [2, 4, 5]
    assert sum("ask-before-write-0" in name for name in files) == 2
    archive = "".join(text for name, text in files.items() if name.startswith("runs/archive"))
    assert all(each.id in archive for each in history)


@settings(max_examples=8)
@given(st.text(st.sampled_from("<>&\"'/\\ \x00\x1b\u202e.#?%é"), max_size=300))
def test_any_name_gives_sound_links_and_well_formed_svg(text):
    history = [run(n, result("F", text, text, text + str(n), path=text, category=text), tier=text) for n in (0, 1)]
    files = rendered(history)
    assert list(broken_links(files)) == []
    drawings = [svg for page in files.values() for svg in re.findall(r"<svg.*?</svg>", page, re.DOTALL)]
    assert {ElementTree.fromstring(svg).tag.rpartition("}")[2] for svg in drawings} == {"svg"}
