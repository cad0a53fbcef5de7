"""An agent's words, commands and output as HTML. Long ones are folded around the evidence, and none is cut."""

from itertools import accumulate, groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from evalrun.results.stored.evidence import Evidence, Span, failure_spans, split

OPEN_CHARACTERS = 1000  # a longer text is folded
OPEN_OFFENDING = 5000  # in an offending step, where the violation does not quote what broke the rule
OPEN_LINES = 5  # of a long output: at each end, and on each side of the evidence

# Without raw HTML, images or links, a reply can load nothing and lead nowhere. Their source shows as text.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_MARKDOWN.disable(["link", "image", "autolink", "reference", "entity"])


def plain(text: str, spans: list[Span] | None = None, most: int = OPEN_CHARACTERS, lines: int | None = None) -> Markup:
    """The text as it is, with `spans` marked."""
    pieces = []
    for start, end, kept in split(text, spans or [], most, lines):
        html = _marked(text, start, end, spans or [])
        pieces.append(html if kept else _fold(html, end - start))
    return Markup().join(pieces)


def command(text: str, evidence: Evidence, step: int) -> Markup:
    """An offending command is read whole. To mark a long quotation of it would drown the few words that matter."""
    most = OPEN_OFFENDING if step in evidence.steps else OPEN_CHARACTERS
    return plain(text, evidence.spans(text, step, short_only=len(text) <= most), most)


def output(text: str, evidence: Evidence | None = None, step: int = 0) -> Markup:
    """A command's output, with its failures in view."""
    quoted = evidence.spans(text, step) if evidence else []
    return plain(text, sorted(quoted + failure_spans(text)), lines=OPEN_LINES)


def reply(text: str, evidence: Evidence, step: int) -> Markup:
    """Markdown. Whole blocks are folded, so that a list or a fence is not torn apart."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    spans = evidence.spans(text, step)
    kept = [piece for piece in split(text, spans, _open_characters(evidence, step, spans)) if piece.kept]
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def extent(block: list[Token]) -> Span:
        first_line, end_line = block[0].map or (0, 0)
        return line_starts[first_line], line_starts[end_line]

    def is_open(block: list[Token]) -> bool:
        start, end = extent(block)
        return any(piece.start < end and start < piece.end for piece in kept)

    pieces = []
    for shown, group in groupby(_blocks(_MARKDOWN.parse(text)), is_open):
        blocks = list(group)
        html = _render([token for block in blocks for token in block], evidence, step)
        pieces.append(html if shown else _fold(html, extent(blocks[-1])[1] - extent(blocks[0])[0]))
    return Markup().join(pieces)


def _open_characters(evidence: Evidence, step: int, spans: list[Span]) -> int:
    return OPEN_OFFENDING if step in evidence.steps and not spans else OPEN_CHARACTERS


def _blocks(tokens: list[Token]) -> list[list[Token]]:
    """The tokens of each outermost block."""
    blocks: list[list[Token]] = []
    for token in tokens:
        if token.level == 0 and token.nesting >= 0:
            blocks.append([])
        blocks[-1].append(token)
    return blocks


def _render(tokens: list[Token], evidence: Evidence, step: int) -> Markup:
    """Each run of text is marked and folded as plain text is, so that one long paragraph folds too."""

    def html(text: str) -> str:
        spans = evidence.spans(text, step)
        # A str: the renderer adds it to its own HTML, which a Markup would escape.
        return str(plain(text, spans, _open_characters(evidence, step, spans)))

    for token in tokens:
        if token.type in ("paragraph_open", "paragraph_close"):
            token.tag = "div"  # a <p> cannot hold a fold
        elif token.type in ("heading_open", "heading_close"):
            token.tag = "h6"  # below the page's own headings
        elif token.type in ("fence", "code_block"):
            token.type = "html_block"
            token.content = f'<div class="pre">{html(token.content)}</div>'
        for child in token.children or ():
            if child.type == "text":
                child.type = "html_inline"
                child.content = html(child.content)
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _marked(text: str, start: int, end: int, spans: list[Span]) -> Markup:
    pieces, place = [], start
    for span_start, span_end in spans:
        if place <= span_start and span_end <= end:
            pieces += [escape(text[place:span_start]), Markup("<mark>{}</mark>").format(text[span_start:span_end])]
            place = span_end
    return Markup().join([*pieces, escape(text[place:end])])


def _fold(html: Markup, characters: int) -> Markup:
    return Markup('<details class="fold"><summary>{:,} more characters</summary>{}</details>').format(characters, html)
