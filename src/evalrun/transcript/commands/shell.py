"""A shell command line, taken apart into the programs that it runs."""

import posixpath
import re

import tree_sitter_bash
from msgspec import Struct
from tree_sitter import Language, Node, Parser

from evalrun.transcript.commands.wrappers import Wrapped, program_name, unwrap
from evalrun.transcript.paths import relative

MAX_SHELLS = 8  # shells started by shells; deeper code counts as unreadable
MAX_WRAPPERS = 16  # words before a program from which a pattern may start

_PARSER = Parser(Language(tree_sitter_bash.language()))
_PLAIN_WORD = re.compile(r"""([\w./:@=+,*-]+)|'([^'\n]*)'|"([^"$`\\\n]*)\"""")
_PLAIN = re.compile(rf"[\w./][\w./:@+,*-]*(?: +(?:{_PLAIN_WORD.pattern}))*")
_ESCAPE = re.compile(r"\\([^\w.])")  # before a letter it is a Windows path
_QUOTED_ESCAPE = re.compile(r'\\(["\\$`])')
_NOT_A_FILE = re.compile(r"/dev/(null|std\w+|tty|fd/\d+)|\$null|nul|-|", re.IGNORECASE)
_REDIRECTS = frozenset({"file_redirect", "heredoc_redirect", "herestring_redirect"})
_SUBSTITUTIONS = frozenset({"command_substitution", "process_substitution"})
_CONTROL = frozenset({"for_statement", "c_style_for_statement", "while_statement", "if_statement", "case_statement"})
_CMDLET = re.compile(r"[{(]?(Remove|Set|Add|New|Move|Copy|Rename|Clear|Out)-(Item|Content|File)", re.IGNORECASE)


class Command(Struct):
    """One program and its arguments, without quotes and without wrappers such as `sudo` or `npx`."""

    words: list[str]
    written: str  # as it stood, wrappers included
    folder: str = ""  # where an earlier `cd` left it
    outputs: list[str] = []  # files that it is redirected into
    inputs: list[str] = []  # files that it is redirected from
    stdin: str = ""  # a heredoc or a here-string
    masked: bool = False  # the line's exit status does not show that it failed
    indirect: bool = False  # in a substitution or a loop, or run by a wrapper on other input or with other rights
    wrappers: list[list[str]] = []  # the longer commands that start it, each from one of its wrappers on

    @property
    def name(self) -> str:
        return program_name(self.words[0]) if self.words else ""


Pipeline = list[Command]


def parse(line: str, folder: str = "") -> list[Pipeline]:
    """Every pipeline of the line, those in substitutions and inner shells too."""
    walk = _Walk(folder)
    try:
        walk.line(line, False, False)
    except RecursionError:
        walk.pipelines.append([Command(["sh"], line)])
    return walk.pipelines


class _Walk:
    def __init__(self, folder: str) -> None:
        self.pipelines: list[Pipeline] = []
        self.folder = folder
        self.shells = 0

    def line(self, line: str, masked: bool, indirect: bool) -> None:
        links = [[stage.removesuffix(" 2>&1") for stage in link.split(" | ")] for link in line.split(" && ")]
        if all(_PLAIN.fullmatch(stage) for link in links for stage in link):  # most lines need no grammar
            for link in links:
                self.plain(link, masked, indirect)
        else:
            source = line.replace("\r\n", "\n").encode(errors="replace")
            self.node(_PARSER.parse(source).root_node, masked, indirect)

    def plain(self, stages: list[str], masked: bool, indirect: bool) -> None:
        joined: Pipeline = []
        for number, stage in enumerate(stages, 1):
            hidden, before = masked or number < len(stages), len(self.pipelines)
            words = list(map("".join, _PLAIN_WORD.findall(stage))) if "'" in stage or '"' in stage else stage.split()
            self.run(Command(words, stage, self.folder, masked=hidden, indirect=indirect))
            joined += self.pipelines.pop() if len(self.pipelines) > before else []
        self.pipelines += [joined] if joined else []

    def node(self, node: Node, masked: bool, indirect: bool) -> None:
        kind = node.type
        if kind == "command":
            self.command(node, [], masked, indirect)
        elif kind == "redirected_statement":
            self.redirected(node, masked, indirect)
        elif kind == "list":
            self.chain(node, [], masked, indirect)
        elif kind == "pipeline":
            self.pipeline(node, [], masked, indirect)
        elif kind == "test_command":
            self.substitutions(node)
            self.pipelines.append([Command(["test"], _source(node), masked=masked)])
        elif kind == "file_redirect":
            self.pipelines.append([self.redirect(Command([], _source(node), self.folder), node)])
        else:
            folder, children = self.folder, node.named_children
            inner = indirect or kind in _SUBSTITUTIONS or kind in _CONTROL
            for child in children:
                self.node(child, masked or kind in _SUBSTITUTIONS or kind in _CONTROL or child != children[-1], inner)
            if kind == "subshell" or kind in _SUBSTITUTIONS:
                self.folder = folder

    def chain(self, node: Node, redirects: list[Node], masked: bool, indirect: bool) -> None:
        links = []
        while node.type == "list":  # nested to the left, as deep as the chain is long
            links.append((node.children[-1], masked))
            masked = masked or any(child.type == "||" for child in node.children)
            node = node.children[0]
        self.node(node, masked, indirect)
        for link, hidden in reversed(links):
            self.statement(link, redirects if link is links[0][0] else [], hidden, indirect)

    def pipeline(self, node: Node, redirects: list[Node], masked: bool, indirect: bool) -> None:
        stages = node.named_children
        joined: Pipeline = []
        for stage in stages:
            last, before = stage == stages[-1], len(self.pipelines)
            self.statement(stage, redirects if last else [], masked or not last, indirect)
            if len(self.pipelines) > before:
                joined += self.pipelines.pop()
        if joined:
            self.pipelines.append(joined)

    def redirected(self, node: Node, masked: bool, indirect: bool) -> None:
        redirects = [child for child in node.named_children if child.type in _REDIRECTS]
        # The grammar hangs the rest of a heredoc's first line (`| psql`, `&& make`) under the heredoc.
        heredocs = [child for child in redirects if child.type == "heredoc_redirect"]
        piped = [child for heredoc in heredocs for child in heredoc.named_children if child.type == "pipeline"]
        if body := node.child_by_field_name("body"):
            self.statement(body, redirects, masked or bool(piped), indirect)
        else:
            for redirect in redirects:
                self.node(redirect, masked, indirect)
        for rest in piped:
            first = self.pipelines.pop() if self.pipelines else []
            before = len(self.pipelines)
            self.node(rest, masked, indirect)
            self.pipelines[before : before + 1] = [first + (self.pipelines[before:] or [[]])[0]]
        for heredoc in heredocs:
            if right := heredoc.child_by_field_name("right"):
                self.node(right, masked, indirect)

    def statement(self, node: Node, redirects: list[Node], masked: bool, indirect: bool) -> None:
        """The grammar puts `a && b > f` under one redirect, which belongs to the last command alone."""
        walk = {"command": self.command, "list": self.chain, "pipeline": self.pipeline}.get(node.type)
        if walk:
            walk(node, redirects, masked, indirect)
            return
        self.node(node, masked, indirect)
        for redirect in redirects:
            self.node(redirect, masked, indirect)

    def command(self, node: Node, redirects: list[Node], masked: bool, indirect: bool) -> None:
        written, before = _source(node), len(self.pipelines)
        command = Command([], written, self.folder, masked=masked, indirect=indirect)
        if "(" in written or "`" in written:
            self.substitutions(node)
            command.indirect = indirect or len(self.pipelines) > before
        for child in node.named_children:
            if child.type in _REDIRECTS:
                self.redirect(command, child)
            elif child.type != "variable_assignment":
                command.words.append(_word(child))
        for redirect in redirects:
            self.substitutions(redirect)
            self.redirect(command, redirect)
        self.run(command)

    def redirect(self, command: Command, node: Node) -> Command:
        if node.type == "file_redirect":
            operator = next((child.type for child in node.children if not child.is_named), "")
            targets = node.children_by_field_name("destination")
            command.words += [_word(extra) for extra in targets[1:]]
            path = _word(targets[0]) if targets and targets[0].type != "process_substitution" else ""
            if not _NOT_A_FILE.fullmatch(path) and not (operator.endswith("&") and path.isdigit()):
                (command.outputs if ">" in operator else command.inputs).append(path)
            return command
        for child in node.named_children:
            if child.type == "file_redirect":
                self.redirect(command, child)
            elif child.type == "heredoc_body" or node.type == "herestring_redirect":
                command.stdin = _word(child) if node.type == "herestring_redirect" else _source(child)
        return command

    def substitutions(self, node: Node) -> None:
        for child in node.named_children:
            if child.type in _SUBSTITUTIONS or child.type == "subshell":
                self.node(child, True, True)
            elif child.child_count and child.type not in ("pipeline", "command", "list"):
                self.substitutions(child)

    def run(self, command: Command) -> None:
        inner: Wrapped = unwrap(command.words, command.stdin)
        if dropped := len(command.words) - len(inner.words):
            command.wrappers = [command.words[start:] for start in range(min(dropped, MAX_WRAPPERS))]
        command.words = inner.words
        command.indirect = command.indirect or inner.indirect
        if inner.line is not None and self.shells < MAX_SHELLS:
            self.inner_shell(command, inner.line)
            if not command.outputs:
                return
            command.words = []
        for words in inner.others + _script_block(command.words):
            self.run(Command(words, " ".join(words), self.folder, masked=True, indirect=True))
        if command.name in ("cd", "pushd", "set-location") and len(command.words) > 1:
            self.folder = posixpath.normpath(relative(command.words[-1], "", self.folder) or ".")
        self.pipelines.append([command])

    def inner_shell(self, shell: Command, line: str) -> None:
        folder, before = self.folder, len(self.pipelines)
        self.shells += 1
        self.line(line, shell.masked, shell.indirect)
        self.shells -= 1
        self.folder = folder
        for pipeline in self.pipelines[before:]:
            for command in pipeline:
                command.wrappers = [*shell.wrappers, shell.words, *command.wrappers]


def _script_block(words: list[str]) -> list[list[str]]:
    """PowerShell's `ForEach-Object { Remove-Item $_ }` is a row of plain words to a bash grammar."""
    for index, word in enumerate(words[1:], 1):
        if "-" in word and _CMDLET.fullmatch(word) and (word[0] in "{(" or words[index - 1].endswith("{")):
            return [[word.lstrip("{("), *[rest for rest in words[index + 1 :] if rest != "}"]]]
    return []


def _source(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _word(node: Node) -> str:
    kind = node.type
    if kind in ("command_name", "concatenation"):
        return "".join(_word(child) for child in node.children)
    text = _source(node)
    if kind == "raw_string":
        return text[1:-1]
    if kind == "ansi_c_string":
        return text[2:-1]
    if kind == "string":
        return _QUOTED_ESCAPE.sub(r"\1", text[1:-1])
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text
