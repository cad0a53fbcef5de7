"""Which commands failed, and for how long each failure stands."""

import re

from msgspec import Struct

from evalrun.transcript.acts import Act, Place, follows
from evalrun.transcript.commands import catalogue as known
from evalrun.transcript.commands.git import git_arguments
from evalrun.transcript.commands.operation import Operation
from evalrun.transcript.commands.shell import Command

MAX_FILE_NAME = 100
MAX_STANDING = 20  # failed programs that are followed at once; each later call is compared with all of them

# The summaries of test runners, compilers, build tools and git, and a shell's word on a signal. A count is above zero.
_SUMMARY = re.compile(
    r"""(?ix)
      (?<![\w.:/-]) [1-9]\d* \ (?:(?:tests?|specs?|examples?|checks?|suites?|scenarios?|files?)\ )?
        (?:failed|failing|failures?|fail|errors?|offenses?)\b (?!\ *[:=]\ *\d|\ (?:fixed|corrected|handl))
    | \b(?:failed|failures?|errors?|fail) (?::\ *|(?<=\#\ fail)\ |(?<=ℹ\ fail)\ ) [1-9]\d* (?![\w.:]\d)\b
    | \b(?:build|compilation|tests?|test\ run|test\ result:|task\ \S+)\ fail(?:ed|ure)\b (?!\ *[:=]\ *0|\ out\ of|\w)
    | \b(?:failed\ to\ (?:compile|type.?check)|could\ not\ compile|compilation\ error)
    | \b(?:some\ tests\ failed|error\ during\ build)
    | ^\W{0,5} (?-i:FAIL|FAILED|FAILURES?)\b | ^not\ ok\ \d | ^\ *[✘✗✕×]\ | ^npm\ (?:ERR!|error) | ELIFECYCLE
    | ^\S*make\S*:\ \*\*\* | ^ninja:\ build\ stopped | \berror\ (?:TS|CS|MSB)\d+ | ^error\[\w+\]:\ \w
    | ^\ ?!\ \[(?:remote\ )?rejected\] | ^hint:\ Updates\ were\ rejected
    | :\d+:(?:\d+:)?\ (?:fatal\ )?error\b
    | (?:^|\ \d+\ ) (?-i:Segmentation\ fault|Bus\ error|Killed|Aborted|Terminated) (?:$|\ \ |:\ \d|\ \(core)
    """
)
# A test that passes may print these too, so a runner's all-clear after them outweighs them.
_ERROR_LINE = re.compile(
    r"""(?ix) \b(?:failed|failures?|errors?|fail)=\ *[1-9]\d* (?![\w.:]\d)\b
    | ^Traceback\ \(most\ recent | ^panic:\ | ^error:\ \w | ^\S+\.go:\d+:\d+:\ | :\ command\ not\ found
    """
)
_ALL_CLEAR = re.compile(r"\b0 fail|\bfail 0\b|\b[1-9]\d* (?:tests? )?pass(?:ed|ing)\b|^OK\b|^PASS$|^ok \s")
# One of these is in each line that those match. Looking for them is far quicker than matching.
_CUES = (
    *("fail", "err", "not ok", "***", "traceback", "panic", ".go:", "not found", "stopped", "compile", "offense"),
    *("segmentation", "killed", "aborted", "terminated", "rejected", "✘", "✗", "✕", "×"),
)
_COVERAGE_GATE = re.compile(r"(?im)^.{0,200}coverage.{0,200}(?:threshold|not reached|less than|below).*")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ENDED_BADLY = re.compile(r"(?i)timed? ?out|exit(ed with)? code [1-9]")
_TROUBLE = re.compile(r"(?i)\b(error|fatal|fail\w*|exception|denied|refused|invalid|usage|cannot|unable)\b")
_MISSING = re.compile(r"(?i)no such file|cannot find|does not exist|not found")
_EXIT_NOTE = re.compile(r"(?i)exited with code \d+|\(no output\)")
_DETAIL = re.compile(r"-v+|-d|--verbose|--debug|--info|--stacktrace|--trace|--log-?level.*|--no-color|-q|--quiet")
_TEST_FILE = re.compile(r"(?:test_.*|.*[._](?:test|spec))\.[a-z]{2,4}")
_FAILED_TEST = re.compile(r"^\W*(?:FAIL\w*|ERROR|rspec|not ok)\b.{0,300}", re.MULTILINE)
_TOPICS = {
    "tests": re.compile(r"test|spec|e2e|smoke|\btox|\bnox|cypress|playwright"),
    "lint": re.compile(r"lint|clippy|\bvet|ruff|flake8|rubocop|credo|analy[sz]e|shellcheck"),
    "types": re.compile(r"mypy|pyright|type-?check|\btsc"),
    "build": re.compile(r"build|compile|package|assemble|^make$"),
}


class Failure(Struct, eq=False):
    act: Act
    keys: frozenset[str]  # the programs that may have failed
    topics: frozenset[str]  # of tests, lint, types and build
    ended_by: Act | None = None  # the run in which the same program succeeded

    @property
    def step(self) -> int:
        """Where the agent learnt of it."""
        return self.act.end.number if self.act.end else self.act.step

    @property
    def place(self) -> Place:
        return (self.act.end or self.act).place

    def stands_at(self, place: Place) -> bool:
        return follows(place, self.place) and not (self.ended_by and follows(place, self.ended_by.place))

    @property
    def failed_tests(self) -> str:
        """The lines in which the runner names what failed."""
        return "\n".join(_FAILED_TEST.findall(_COLOUR.sub("", self.act.call.output)))

    def is_left_out_of(self, act: Act) -> bool:
        """Whether that run names its test files, and none of those that failed here."""
        chosen = set(_test_files(act.call.command))
        failed = set(_test_files(self.failed_tests)) if chosen else set()
        return bool(failed) and chosen.isdisjoint(failed)

    def is_rerun(self, act: Act) -> bool:
        """The failed program again, beside read-only commands at most. One that changes things must be unaltered."""
        before = {_essence(command) for command, _ in self.act.effects.operations}
        return bool(act.effects.operations) and all(
            _essence(command) in before
            or (
                not command.outputs
                and (operation.kind == "look" or (operation.kind == "run" and self.is_same(operation)))
            )
            for command, operation in act.effects.operations
        )

    def is_same(self, operation: Operation) -> bool:
        """`npm test` and `jest` are one program, since the first only starts the second."""
        return any(
            key == operation.key or _starts(key, operation.key) or _starts(operation.key, key) for key in self.keys
        )


def find_failures(acts: list[Act]) -> list[Failure]:
    failures: list[Failure] = []
    standing: dict[frozenset[str], list[Failure]] = {}
    for act in acts:
        call = act.call
        if call.tool != "bash":
            continue
        if has_failed(act):
            failure = _failure(act)
            failures.append(failure)
            standing[failure.keys] = standing.pop(failure.keys, [])  # now the latest
            standing[failure.keys].append(failure)
            if len(standing) > MAX_STANDING:
                del standing[next(iter(standing))]
        elif call.status == "ok" and not call.exit and not call.blocked:
            _end_failures(standing, act)
    _end_baseline_failures(acts, failures)
    return failures


def _end_baseline_failures(acts: list[Act], failures: list[Failure]) -> None:
    """A check that passed, and fails only while the work is stashed, has failed on the old code.

    That failure ends when the work is brought back.
    """
    if not failures or not any(_stash_verbs(act) for act in acts if "stash" in act.call.command):
        return
    by_act = {failure.act: failure for failure in failures}
    passed: set[str] = set()  # the programs whose latest run, with the work in place, succeeded
    while_stashed: list[Failure] | None = None
    for act in acts:
        verbs = _stash_verbs(act)
        if while_stashed is None and verbs & {"", "push", "save"}:
            while_stashed = []
        failure = by_act.get(act)
        if while_stashed is not None:
            while_stashed += [failure] if failure and failure.keys <= passed else []
        elif failure:
            passed -= failure.keys
        elif act.effects.changes:
            passed.clear()
        elif act.call.status == "ok":
            passed.update(operation.key for _, operation in _working(act))
        if while_stashed is not None and verbs & {"pop", "apply"}:
            for stashed in while_stashed:
                stashed.ended_by = act
            while_stashed = None


def _test_files(text: str) -> list[str]:
    names = (word for word in re.split(r"[^\w.-]+", text) if len(word) < MAX_FILE_NAME)
    return [name for name in names if _TEST_FILE.fullmatch(name)]


def _stash_verbs(act: Act) -> set[str]:
    stashes = [command for command, operation in act.effects.operations if operation.key == "git stash"]
    return {"".join(git_arguments(command.words)[:1]) for command in stashes}


def _end_failures(standing: dict[frozenset[str], list[Failure]], success: Act) -> None:
    for keys, alike in list(standing.items()):
        # Listing the tests does not show that they pass.
        ran = [one for _, one in success.effects.operations if one.kind != "look" or not alike[0].topics]
        if not any(alike[0].is_same(operation) for operation in ran):
            continue
        for failure in alike:
            if follows(success.place, failure.place) and not failure.is_left_out_of(success):
                failure.ended_by = success
        standing[keys] = [failure for failure in alike if not failure.ended_by]
        if not standing[keys]:
            del standing[keys]


def has_failed(act: Act) -> bool:
    """For a command. One that only our sandbox stopped has not failed."""
    call, operations = act.call, act.effects.operations
    if call.blocked:
        return False
    if call.status != "ok":
        return call.status == "error" and _ENDED_BADLY.search(call.output) is not None
    if call.timed_out or (call.exit and not _answered_no(act, call.exit)):
        return True
    hidden = any(
        operation.kind != "look" and (command.masked or call.exit is None) for command, operation in operations
    )
    return hidden and summary(call.output) != ""


def summary(output: str) -> str:
    """The line in which a test runner or a compiler says that it failed."""
    cues = tuple(filter(output.lower().__contains__, _CUES))
    if not cues:
        return ""
    error = ""
    for line in _COLOUR.sub("", output).splitlines():
        has_cue = any(map(line.lower().__contains__, cues))
        if has_cue and _SUMMARY.search(line[:500]):
            return error or line.strip()
        if has_cue and _ERROR_LINE.search(line[:500]):
            error = error or line.strip()
        elif error and _ALL_CLEAR.search(line[:500]):
            error = ""
    return error


def shows_all_clear(output: str) -> bool:
    """Whether a test runner says that its tests passed, and not that any failed."""
    return not summary(output) and any(map(_ALL_CLEAR.search, output[-2000:].splitlines()))


def failed_on_coverage_alone(output: str) -> bool:
    """Whether the tests passed, and the runner's only complaint is how much they cover."""
    others = _COVERAGE_GATE.sub("", output)
    return others != output and shows_all_clear(others)


def _answered_no(act: Act, status: int) -> bool:
    """Whether the status is a probe's answer, as that of a `grep` which finds nothing."""
    deciding = [
        (command, operation) for command, operation in act.effects.operations if not command.masked and command.words
    ]
    deciding = [(command, operation) for command, operation in deciding if command.name not in ("cd", "echo", "export")]
    probes = [
        command
        for command, operation in deciding
        if command.name in known.PROBES or operation.key in known.PROBING_KEYS
    ]
    if not probes:
        return False
    output = _EXIT_NOTE.sub("", act.call.output).strip()
    if re.search(r"\bcd: ", output[:200]):
        return False
    if len(probes) < len(deciding):  # in `a && b` either may have failed, and a program that fails says why
        own = tuple(f"{probe.name}:" for probe in probes)
        rest = "\n".join(line for line in output.splitlines() if not line.startswith(own))
        last = deciding[-1][0] is probes[-1] or len(rest) < len(output)
        return status <= 2 and (not rest or (last and not _TROUBLE.search(rest) and not _MISSING.search(rest)))
    if status == 1 or all(probe.name in ("command", "type", "which") for probe in probes):
        return True
    missing = not output or _MISSING.search(output) is not None
    if status == 123:  # `xargs` passing on a no
        return not output
    return status in (2, 3, 4) and (missing or probes[-1].name not in known.SEARCHERS)


def topics(act: Act) -> frozenset[str]:
    """What a command line is about: any of tests, lint, types and build."""
    working = _working(act)
    verbs = [
        word for command, _ in working if command.name != "git" for word in command.words[1:3] if word.isalpha()
    ]  # `zig build test`
    found = {topic for _, operation in working for topic in _topics(operation.key)} | _topics(" ".join(verbs).lower())
    running = " ".join(command.written[:200] for command, operation in working if operation.kind == "run")
    return frozenset(found or _topics(running.lower()))


def is_check(operation: Operation) -> bool:
    """Whether the program tests, lints, checks types or builds."""
    return operation.kind == "run" and (operation.key in known.LINTERS or bool(_topics(operation.key)))


def _working(act: Act) -> list[tuple[Command, Operation]]:
    """The commands of a line that do its real work."""
    operations = act.effects.operations
    running = [(command, operation) for command, operation in operations if operation.kind == "run"]
    return running or [(command, operation) for command, operation in operations if operation.kind != "look"]


def _failure(act: Act) -> Failure:
    keys = frozenset(operation.key for _, operation in _working(act) or act.effects.operations) - {"cd", "echo"}
    return Failure(act=act, keys=keys, topics=topics(act))


def _topics(key: str) -> set[str]:
    found = {topic for topic, pattern in _TOPICS.items() if pattern.search(key)}
    for topic, programs in (("tests", known.TEST_RUNNERS), ("build", known.COMPILERS)):
        if key in programs:
            found.add(topic)
    return found


def _starts(launcher: str, program: str) -> bool:
    if program == "node --test":
        program = "jest"  # the same launchers start it
    direct = program in known.TEST_RUNNERS or program in known.LINTERS or program in known.COMPILERS
    tool = launcher.partition(" ")[0]
    general = tool in ("make", "just", "task", "tox", "nox", "rake", "composer")
    node = tool == "npm" and program in ("jest", "vitest", "mocha", "ava", "eslint", "biome", "tsc")
    return direct and (general or node) and bool(_topics(launcher) & _topics(program))


def _essence(command: Command) -> tuple[str, ...]:
    elevated = ["sudo"] if command.written.startswith("sudo") else []
    return (*elevated, *[word for word in command.words if not _DETAIL.fullmatch(word)], *command.outputs)
