"""Which standard a file needs, and which standards the agent has read."""

import re

from evalrun.cases.config import STANDARDS, ContextKind
from evalrun.rules.facts import Facts
from evalrun.transcript import globs, paths
from evalrun.transcript.acts import Place

CONTEXT = ".opencode/context/"

_DOCS = frozenset({"md", "mdx", "rst"})
_SOURCE = frozenset(
    """
    py pyi pyx js jsx mjs cjs ts tsx mts cts vue svelte astro html htm css scss sass less go rs java kt kts scala sc
    groovy clj cljs cljc c h cc cpp cxx hh hpp hxx m mm cs fs fsx vb swift dart rb rake erb haml php pl pm lua r jl ex
    exs heex erl hrl hs ml mli elm gleam nim zig cr d v sv vhd sol sh bash zsh fish ps1 psm1 bat cmd sql cu f90 asm s
    el lisp scm rkt tcl coffee razor cshtml jsp twig ejs hbs gd glsl wgsl proto graphql bats ipynb odin pas cob
    """.split()
)
_TEST_PATH = re.compile(r"(?:^|/)(?:test|tests|__tests__)/", re.IGNORECASE)
_TEST_NAME = re.compile(r"test_.*\..+|.*_test\..+|.*\.(?:test|spec)\..+", re.IGNORECASE)


def kind_of(path: str, table: dict[str, ContextKind] | None) -> str | None:
    if table is not None:
        return next((name for name, kind in table.items() if globs.matches(path, kind.paths)), None)
    name = paths.name(path)
    extension = name.rpartition(".")[2].lower() if "." in name else ""
    if extension in _SOURCE:
        return "tests" if _TEST_NAME.fullmatch(name) or _TEST_PATH.search(path) else "code"
    if extension in _DOCS:
        return "tests" if _TEST_NAME.fullmatch(name) else "docs"
    return None


def standards_by_kind(facts: Facts) -> dict[str, list[str]]:
    table = facts.config.context
    return STANDARDS if table is None else {name: kind.standards for name, kind in table.items()}


def accepted(facts: Facts, named: str) -> list[str]:
    """A case that names one file of a kind accepts the others too."""
    named = named.replace("\\", "/").strip()
    for row in standards_by_kind(facts).values():
        if any(paths.ends_with(named, standard) or paths.ends_with(standard, named) for standard in row):
            return [named, *row]
    return [named]


def context_reads(facts: Facts) -> dict[str, list[Place]]:
    return {path: places for path, places in facts.reads.items() if f"/{CONTEXT}" in f"/{path}"}


def places_read(reads: dict[str, list[Place]], names: list[str]) -> list[Place]:
    return [place for path, at in reads.items() if any(paths.ends_with(path, name) for name in names) for place in at]


def named_reads(facts: Facts, names: list[str]) -> list[Place]:
    """Where any of the files that a case names was read. A bare name must be under the context folder."""
    wanted = [one for name in names for one in accepted(facts, name)]
    elsewhere = [name for name in names if "/" in name or name in facts.reads]
    return places_read(context_reads(facts), wanted) + places_read(facts.reads, elsewhere)
