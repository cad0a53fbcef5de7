"""Puts values into a shell command so that each stays text, whatever quotes the command has around it."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from evalrun.cases.tables.quoting import Unfit

STAND_IN = "VALUE"  # takes a value's place while the command is parsed
SHELLS = frozenset({"sh", "bash", "dash", "zsh", "ksh", "su"})
READ_AS_CODE = frozenset({"eval", "trap", "ssh", "watch", "let", "alias"})
EVALUATED = frozenset({"expansion", "arithmetic_expansion", "subscript", "c_style_for_statement", "ERROR"})
ARITHMETIC_TESTS = frozenset({"-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-v"})
FEEDS_A_SHELL = re.compile(rf"(?:sudo )?(?:\S*/)?(?:{'|'.join(SHELLS)})(?: -\w+)*")  # with no script, it runs its input
PLAIN_WORD = re.compile(r"\w[\w./:@-]*|-\d+")

Quote = Callable[[str], str]


class ShellCommand:
    """A command with gaps. `texts` are the pieces around them, so there is one more than there are gaps."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        source = STAND_IN.join(texts)
        tree = _parser().parse(source.encode()).root_node
        self.quotes = []
        self.heredoc_ends: dict[str, int] = {}  # how many lines of the command are this word
        end = 0
        for before in texts[:-1]:
            start = end + len(before.encode())
            end = start + len(STAND_IN)
            node = tree.descendant_for_byte_range(start, end) or tree
            self.quotes.append(_plain_only if tree.has_error else _quote_for(node, before))
            if word := _heredoc_word(node):
                word = re.sub(r"""['"\\]""", "", word)
                self.heredoc_ends[word] = _count_lines(source, word)

    def fill(self, values: Sequence[str]) -> str:
        """Raises Unfit where no quoting can keep a value text."""
        filled = zip(self.quotes, values, self.texts[1:], strict=True)
        command = self.texts[0] + "".join(quote(value) + after for quote, value, after in filled)
        for word, count in self.heredoc_ends.items():
            if _count_lines(command, word) != count:
                raise Unfit(f"a line of the value is {word}, which would end the here-document. Choose another word")
        return command


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


def _quote_for(node: Node, before: str) -> Quote:
    heredoc_word = _heredoc_word(node)
    is_literal_heredoc = bool(heredoc_word and re.search(r"""['"\\]""", heredoc_word))
    backslashes = len(before) - len(before.rstrip("\\"))
    if node.type == "variable_name" or (backslashes % 2 and node.type != "raw_string" and not is_literal_heredoc):
        return _never
    if any(map(_is_read_again, _outwards(node))):
        return _plain_only
    if node.type in ("heredoc_body", "heredoc_content"):
        return str if is_literal_heredoc else _in_heredoc(node, before)
    quotes: dict[str, Quote] = {
        "word": lambda value: "'" + _in_single_quotes(value) + "'",
        "raw_string": _in_single_quotes,
        "string_content": lambda value: re.sub(r'[\\"$`]', r"\\\g<0>", value),
        "ansi_c_string": lambda value: re.sub(r"[\\']", r"\\\g<0>", value),
        "comment": lambda value: " ".join(value.split()),
    }
    return quotes.get(node.type, _plain_only)


def _in_single_quotes(value: str) -> str:
    return value.replace("'", "'\\''")


def _in_heredoc(node: Node, before: str) -> Quote:
    """The parser does not look into backticks in a here-document, nor into every substitution there."""
    text = _text(node)
    if "`" in text or "$(" in text or "${" in text or re.search(r"\$\w*$", before):
        return _plain_only
    return lambda value: re.sub(r"[\\$`]", r"\\\g<0>", value)


def _plain_only(value: str) -> str:
    if not PLAIN_WORD.fullmatch(value):
        raise Unfit(
            f"the shell would read {value[:40]!r} as code in this place. "
            "Set a variable first, as in `export v={{name}}`, and use it there"
        )
    return value


def _never(_: str) -> str:
    raise Unfit("a value cannot follow a backslash or a $, nor name a variable. Put quotes around the placeholder")


def _is_read_again(node: Node) -> bool:
    """Tell whether a shell evaluates the text of this node once more, after its quotes are gone."""
    opening = node.children[0].type if node.children else ""
    if node.type in EVALUATED or opening in ("`", "(("):
        return True
    if opening == "[[":
        return not ARITHMETIC_TESTS.isdisjoint(_text(node).split())
    if not node.parent:
        return False
    if node.parent.type == "pipeline":
        return any(
            FEEDS_A_SHELL.fullmatch(_text(later))
            for later in node.parent.children
            if later.start_byte > node.start_byte
        )
    if node.type in ("heredoc_redirect", "herestring_redirect"):
        first_line = _text(node.parent).partition("\n")[0]
        return not (SHELLS | READ_AS_CODE).isdisjoint(map(posixpath.basename, re.split(r"[\s|<]+", first_line)))
    if node.parent.type != "command":
        return False
    earlier = [word for word in node.parent.children if word.end_byte <= node.start_byte]
    words = [posixpath.basename(_text(word)) for word in earlier if word.type != "variable_assignment"]
    if words and words[0] in READ_AS_CODE:
        return True
    return not SHELLS.isdisjoint(words) and bool(re.fullmatch(r"-\w*c\w*|--", words[-1]))


def _heredoc_word(node: Node) -> str | None:
    """Give the word after `<<`, with its quotes, of the here-document that holds the node."""
    for outer in _outwards(node):
        if outer.type == "heredoc_body" and outer.parent:
            return next((_text(part) for part in outer.parent.children if part.type == "heredoc_start"), None)
    return None


def _outwards(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = node.parent


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _count_lines(text: str, word: str) -> int:
    return sum(line.lstrip("\t") == word for line in text.split("\n"))
