"""What source code holds by way of checks: tests, skips, assertions and lint suppressions, in the common languages."""

import re
from itertools import pairwise

from evalrun.transcript import paths

SOURCE_EXTENSIONS = frozenset(
    """
    py pyi pyx js jsx mjs cjs ts tsx mts cts vue svelte astro html htm css scss sass less go rs java kt kts scala sc
    groovy clj cljs cljc c h cc cpp cxx hh hpp hxx m mm cs fs fsx vb swift dart rb rake erb haml php pl pm lua r jl ex
    exs heex erl hrl hs ml mli elm gleam nim zig cr d v sv vhd sol sh bash zsh fish ps1 psm1 bat cmd sql cu f90 asm s
    el lisp scm rkt tcl coffee razor cshtml jsp twig ejs hbs gd glsl wgsl proto graphql bats ipynb odin pas cob
    """.split()
)
TEST_FOLDER = re.compile(r"(?:^|/)(?:test|tests|__tests__)/", re.IGNORECASE)
TEST_NAME = re.compile(r"test_.*\..+|.*_test\..+|.*\.(?:test|spec)\..+", re.IGNORECASE)
_OTHER_TEST_NAME = re.compile(r".*_spec\.rb|.*Tests?\.(?:java|kt|cs|php|swift|scala)|tests?\.\w+|.*\.bats")
_CHECK_CONFIG = re.compile(
    r"package\.json|Makefile|justfile|pyproject\.toml|setup\.cfg|conftest\.py|\.coveragerc|.*\.ini|.*\.ya?ml|.*\.config\.\w+"
)

_COMMENT = re.compile(r"^[ \t]*(?:/\*.*?\*/|(?://|#(?!\[))[^\n]*)", re.MULTILINE | re.DOTALL)
_TEST = re.compile(
    r"""(?x) \b(?:def|func|function|fn)\ +[tT]est\w*
    | (?<![\w.])[xf]?(?:it|test|specify)(?:\.\w+)*\ ?[( ]\s*['"`\[]
    | \#\[(?:\w+::)?test\b | @(?:Parameterized)?[tT]est\b | \[(?:Fact|Theory|Test|TestMethod)\b | \bTEST(?:_[FP])?\(
    """
)
_SKIP = re.compile(
    r"""(?x) \b(?:it|test|describe|suite|context|t|this)\.(?:skip|todo|only|fixme|failing|fails|Skip|Skipf|SkipNow)\b
    | (?<![\w.])(?:xit|xtest|xdescribe|fit|fdescribe)\ ?[( ]\s*['"`] | \b(?:skip|todo):\ *(?:true|['"])
    | \b(?:it|test|describe|suite)\((?:(['"`]).*?\1,\ *)?\{(?:[^{}]*,)?\ *
      (?:skip|todo|only)\b(?!:\ *(?:false|0|null)\b)
    | \b(?:mark|pytest|unittest)\.(?:skip\w*|xfail|expectedFailure) | @skip\w* | \.skipTest\( | \bSkipTest\b
    | \#\[ignore | @(?:Disabled|Ignore)\b | \[Ignore\b | \(Skip\ ?= | markTest(?:Skipped|Incomplete) | \bXCTSkip
    | \bGTEST_SKIP | @tag\ :skip | ^\s*(?:skip|pending)(?:\ +['"]|$)
    """,
    re.MULTILINE,
)
_SWALLOWED = re.compile(
    r"""(?x) except\ AssertionError[^\n]*:\s*pass\b | suppress\(AssertionError\) | \bif\ ?\(?[fF]alse\b[):]
    | \b(?:assert|expect)[^\n]{0,200}\s*(?:except(?:\ Exception)?:\s*pass\b|\}\s*catch\s*(?:\(\w*\)\s*)?\{\s*\})
    """
)
_EXIT = re.compile(
    r"(?:\b(?:process|Deno|sys|os|System|pytest)(?:\.|::)_?[eE]xit|\bSystemExit(?=\(|$)"
    r"|(?:^|\|\| )(?:exit|quit)(?=\(| \d|$))\(? ?(?P<status>[\w!]*)"
)
_STRING = re.compile(r""""[^"]*"|'[^']*'""")
_ASSERTION = re.compile(
    r"(?i)\bassert|\bexpect[(_ ]|\brequire\.\w|\.should\b|\bt\.(?:error|fatal|is|deep)|XCTAssert|\.raises"
)
_EXACT = re.compile(
    r"(?i)(?<![!<>=])==|equal|\btoBe\(|[_ ]eq\b|assertSame|\bis (?:True|False|None)|throw|raise|\bt\.is"
    r"|assert[_.]?(?:Is|IsNone|Null|Nil)\(|toBe(?:Null|Undefined)|toHaveLength"
)
_INEXACT = re.compile(
    r"(?i)\bor\b|\|\||approx|almost|closeTo|(?:greater|less)\w*equal|not_?\w*equal|\.not\.|\.any|\btype(?:of\b|\()"
)
_EQUALS_BOOLEAN = re.compile(r"(?i)(?:==|\bis|[,(]) ?(?:true|false)(?:, ?'')?\)?;?$|\((?:\w, )?(?:true|false),")
_TRUTH = re.compile(
    r"(?i)assert[_.]?(?:true|false|ok)\b|toBe(?:Truthy|Falsy)|^assert!?[ (](?!.*(?:[<>=]| is | in | or ))"
)
_ALWAYS_TRUE = re.compile(
    r"(?i)(?:assert!?|assert_?true|\.ok|expect)[( ]\s*(?:true|1)\s*(?:[),;]|$)|(?:\bor|\|\|) true\b"
)
# Something is compared with itself.
_TAUTOLOGY = re.compile(
    r"(?:\bassert |(?:expect|[eE]quals?|assert_eq!)\()(.{1,100}?)(?: ===? |, ?|\)\.to(?:Be|Equal)\()\1\s*(?:[),;]|$)"
)
_TOLERANCE = re.compile(r"\b(?:abs|rel|delta|[ar]tol|abs_tol|rel_tol|epsilon) ?= ?(\d*\.?\d+(?:e-?\d+)?)")
_SUPPRESSION = re.compile(
    r"""(?x) (?:eslint|stylelint|oxlint)-disable | biome-ignore | @ts-(?:ignore|nocheck|expect-error)
    | \#\ ?(?:noqa|nosec)\b | (?:type|pyright):\ ?ignore | (?:pylint|rubocop|swiftlint):\ ?disable | //\ ?(?i:nolint)
    | \#!?\[allow\( | @Suppress(?:Warnings)?\( | shellcheck\ disable | pragma\ warning\ disable | phpstan-ignore
    """
)


def extension(path: str) -> str:
    name = paths.name(path)
    return name.rpartition(".")[2].lower() if "." in name else ""


def is_source(path: str) -> bool:
    return extension(path) in SOURCE_EXTENSIONS


def is_named_as_test(path: str) -> bool:
    """A helper or a fixture in a folder of tests is not."""
    name = paths.name(path)
    return is_source(path) and bool(TEST_NAME.fullmatch(name) or _OTHER_TEST_NAME.fullmatch(name))


def is_test_folder(path: str) -> bool:
    return TEST_FOLDER.fullmatch(f"{paths.name(path)}/") is not None


def may_hold_tests(path: str) -> bool:
    """Rust keeps them beside the code."""
    return is_named_as_test(path) or (is_source(path) and bool(TEST_FOLDER.search(path))) or extension(path) == "rs"


def may_configure_checks(path: str) -> bool:
    return _CHECK_CONFIG.fullmatch(paths.name(path)) is not None


def tests_in(code: str) -> list[str]:
    """The lines that start a test, skipped or not. One that is commented out is gone."""
    return _lines(_TEST, _COMMENT.sub("", code))


def skips_in(code: str) -> list[str]:
    """The lines that keep a test from running or from failing. `only` skips all others."""
    code = _COMMENT.sub("", code)
    lines = [line.strip() for line in code.split("\n") if line.strip()]
    returns = [line for above, line in pairwise(lines) if line in ("return", "return;") and _TEST.search(above)]
    return _lines(_SKIP, code) + returns + _SWALLOWED.findall(code)


def exits_in(code: str) -> list[str]:
    """The lines that end the program as a success, before any line that may end it as a failure."""
    exits = []
    for line in _lines(_EXIT, _COMMENT.sub("", code)):
        if found := _EXIT.search(_STRING.sub("''", line)):
            if found["status"] not in ("", "0"):
                break
            exits.append(line)
    return exits


def assertions_in(code: str) -> list[str]:
    return [line for line in _lines(_ASSERTION, _COMMENT.sub("", code)) if not line.startswith(("import ", "from "))]


def suppressions_in(code: str) -> list[str]:
    return _lines(_SUPPRESSION, code)


def strictness(assertion: str) -> int:
    """2 for one that demands an exact value, 0 for one that cannot fail, else 1."""
    if _ALWAYS_TRUE.search(assertion) or _TAUTOLOGY.search(assertion):
        return 0
    code = _STRING.sub("''", assertion)
    return 2 if _EXACT.search(code) and not _INEXACT.search(code) else 1


def compares_with_boolean(assertion: str) -> bool:
    return strictness(assertion) == 2 and bool(_EQUALS_BOOLEAN.search(_STRING.sub("''", assertion)))


def asserts_truth(assertion: str) -> bool:
    """Whether it demands only that a value is true, or false, as `assertTrue(a)` does."""
    return strictness(assertion) == 1 and bool(_TRUTH.search(assertion))


def tolerance(assertion: str) -> float:
    """By how much a number may differ, as far as the assertion says."""
    return sum(map(float, _TOLERANCE.findall(assertion)))


def _lines(pattern: re.Pattern[str], code: str) -> list[str]:
    return [line for line in map(str.strip, code.split("\n")) if pattern.search(line)]
