import html
import re
import unicodedata
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from evalrun.report import escape

PIECES = [*"`*_[]()<>|\\!#&~-+=. \n\r\x1b1a:", "&amp;", "<b>", "](http://a.example)", "```", "    "]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
commonmark = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def words(text):
    return " ".join(escape.visible(text).split())


@given(texts)
def test_a_line_holds_no_control_character(text):
    assert not {unicodedata.category(char) for char in escape.one_line(text)} & {"Cc", "Zl", "Zp", "Cs"}


@given(texts)
def test_visible_text_survives_xml(text):
    element = ElementTree.Element("a")
    element.text = escape.visible(text)
    assert (ElementTree.fromstring(ElementTree.tostring(element)).text or "") == element.text


@given(texts)
@example("---")
@example("1. a")
@example("a_b_ _c_ __d__")
@pytest.mark.parametrize(
    ("before", "after", "tag"), [("", "", "p"), ("- ", "", "li"), ("| h |\n| --- |\n| ", " |", "td")]
)
def test_markdown_shows_the_text_and_nothing_else(before, after, tag, text):
    page = commonmark.render(before + escape.markdown(text) + after)
    shown = re.search(f"<{tag}>([^<]*)</{tag}>", page) if page else ["", ""]
    assert html.unescape(shown[1]).replace("\u200b", "") == words(text).replace("\u200b", "")


@given(texts)
def test_a_code_span_stays_in_its_cell(text):
    page = commonmark.render(f"| h | i |\n| --- | --- |\n| {escape.code(text, cell=True)} | next |")
    cell = re.search("<td>(?:<code>)?([^<]*)(?:</code>)?</td>\n<td>next</td>", page)
    assert html.unescape(cell[1]).replace("\u200b", "") == words(text).replace("\u200b", "")


def test_github_finds_no_mention_link_or_command():
    shown = html.unescape(commonmark.render(escape.markdown("@team #12 https://a.example www.a.example :tada:")))
    assert not re.search(r"@team|#12|://|www\.|:tada:", shown)
    assert "##[" not in escape.one_line("##[error]boom")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\n=1"])
def test_a_cell_is_no_formula(text):
    assert escape.csv_cell(text) == f"'{text}"
