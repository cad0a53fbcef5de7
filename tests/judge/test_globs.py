import asyncio
import os
import signal
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.runner.signals import run_until_signal
from evalrun.transcript import globs, regexes


@pytest.mark.parametrize(
    ("patterns", "selected", "left"),
    [
        ("src/*.{js,ts}", ["src/a.js", "src/.b.ts"], ["src/a.py", "src/deep/a.js", "lib/src/a.js"]),
        ("{a.js,lib/b.js}", ["src/a.js", "lib/b.js"], ["src/lib/b.js"]),
        ("*.{js, ts}", ["a.js", "a.ts"], ["a.py"]),
        ("src/*.@(js|ts)", ["src/a.ts"], ["src/a.py"]),
        ("/src/a.js", ["src/a.js"], ["lib/src/a.js"]),
        ("./a.js", ["a.js"], ["lib/a.js"]),
        ("a.js", ["a.js", "lib/a.js", "/tmp/a.js"], ["ba.js", "A.js"]),
        ("docs/", ["docs/a/b.md", "site/docs/a.md"], ["docs.md"]),
        (".git/config", [".git/config"], ["git/config"]),
        ("**/*.md", ["a.md", ".github/a.md", "/tmp/a.md"], ["a.mdx"]),
        ("/tmp/out/*", ["/tmp/out/a"], ["tmp/out/a"]),
        ("tmp/out/*", ["tmp/out/a"], ["/tmp/out/a"]),
        ("app/[id]/page.tsx", ["app/[id]/page.tsx", "app/i/page.tsx"], ["app/x/page.tsx"]),
        (" src\\a*.js ", ["src/a.js"], ["src/a.ts"]),
        (r"a\*\{b,c\}", ["a*{b,c}"], ["ax{b,c}", "a*b"]),
        (".", ["a", "a/b"], []),
        (["src/**", "!src/gen", "src/gen/keep.js"], ["src/a.js", "src/gen/keep.js"], ["src/gen/a.js", "b"]),
        (["!src/**"], ["README.md"], ["src/a.js"]),
        ([], [], ["a"]),
    ],
)
def test_a_pattern_selects_as_in_gitignore(patterns, selected, left):
    assert [path for path in selected + left if globs.matches(path, patterns)] == selected


@given(st.lists(st.text("ab[]{},()!-. @+#é", min_size=1, max_size=6), min_size=1, max_size=3))
def test_any_file_is_matched_by_its_own_path(segments):
    path = "/".join(f"x{segment}x" for segment in segments)
    assert globs.matches(path, path)


@pytest.mark.parametrize("pattern", ["", "!", "../a", "~/a", "$HOME/a", "{1..9999999}"])
def test_a_pattern_that_cannot_match_has_a_problem(pattern):
    assert globs.problem(pattern)


def test_a_search_that_would_never_end_is_given_up(monkeypatch):
    monkeypatch.setattr(regexes, "MAX_SECONDS", 0.05)
    with pytest.raises(regexes.RegexTimeout, match="Rewrite it"):
        regexes.search(r"^(a|aa)+$", "a" * 100 + "!")


def test_a_signal_ends_the_search_under_way_and_those_after_it(monkeypatch):
    monkeypatch.setattr(regexes, "MAX_SECONDS", 20)

    async def work():
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        async with asyncio.TaskGroup() as group:
            for _ in range(2):
                group.create_task(search())

    async def search():
        regexes.search(r"^(a|aa)+$", "a" * 100 + "!")

    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        run_until_signal(work())
    assert time.monotonic() - began < 10
    assert regexes.search("a", "a") == "a"
