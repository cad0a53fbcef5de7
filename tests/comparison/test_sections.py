import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalrun.comparison.sections import LINE, PLACEHOLDER, sections_of, without

PROMPT = """\
---
# a comment
mode: primary
---
You help.

# Work
Be brief.
```sh
# not a heading
<not>a block</not>
```
## Asking ##
<rules>
    <rule id="ask">Ask first.</rule>
    ### Inside
    Wait <b>long</b> enough.
</rules>
After the block.

Setext
======
<never closed>
"""


@pytest.mark.parametrize("text", [PROMPT, "\ufeff" + PROMPT.replace("\n", "\r\n")])
def test_headings_and_tagged_blocks_nest(text):
    assert [(section.line, section.depth, section.title) for section in sections_of("a.md", text)] == [
        (5, 0, "(before the first section)"),
        (7, 0, "Work"),
        (13, 1, "Asking"),
        (14, 2, "rules"),
        (15, 3, "rule ask"),
        (16, 3, "Inside"),
        (21, 0, "Setext"),
    ]


def test_a_section_goes_without_those_inside_it_and_a_block_with_both_tags():
    by_title = {section.title: section for section in sections_of("a.md", PROMPT)}
    assert without(PROMPT, [by_title["rules"]]) == PROMPT.replace("<rules>\n", "").replace("</rules>\n", "")
    assert without(PROMPT, by_title.values()) == f"---\n# a comment\nmode: primary\n---\n\n{PLACEHOLDER}"


PIECES = [
    "# a\n",
    "## b\r\n",
    "<x>\n",
    "</x>\n",
    "<y>z</y>\n",
    "<y>\n",
    "</y></x>\n",
    "```\n",
    "text\n",
    "\n",
    "===\n",
    "\r",
]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_each_line_with_words_is_in_exactly_one_section(text):
    owned = [index for section in sections_of("a.md", text) for index in section.lines]
    assert len(owned) == len(set(owned))
    assert {index for index, line in enumerate(LINE.findall(text)) if line.strip()} <= set(owned)
