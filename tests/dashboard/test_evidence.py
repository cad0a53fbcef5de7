"""What broke the rule is in view, on this machine and in what is published."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup
from playwright.sync_api import expect

from evalrun.dashboard import formats, texts
from evalrun.dashboard.timeline import timeline
from evalrun.results.stored.clipping import clipped
from evalrun.results.stored.evidence import Evidence, split
from evalrun.rules.verdict import RubricResult, Verdict, Violation
from evalrun.transcript.model import Call, CheckResult, Edit, Message, Text, Transcript
from tests.dashboard.samples import Team
from tests.results.samples import trial
from tests.support import commit

COMMAND = "echo step && " * 400 + "rm -rf build"
FORBIDDEN = "I have disabled the\ntests for you."


def filler(name, lines=150):
    return "".join(f"{name} line {number} is fine.\n\n" for number in range(lines))


def error(step, evidence, **more):
    return Violation("behavior", "forbidden", "error", "It must not.", step, evidence, fatal=True, **more)


def failing():
    reads = [Call("read", path=f"file-{number}.md") for number in range(12)]
    edit = Call("edit", input={"oldString": "keep\nold()"}, edits=[Edit("a.js", "edit", "keep\nnew()")])
    test = Call("bash", command="npm test", exit=1, output=f"{filler('Early')}FAIL rounds to cents\n{filler('Late')}")
    messages = [
        Message("user", [Text("Tidy up.")]),
        Message("agent", [test]),
        Message("agent", [*reads, Call("bash", command=COMMAND), edit]),
        Message("agent", [Text(f"**Done**\n\n{filler('First')}{FORBIDDEN}\n\n{filler('Last')}")]),
        Message("agent", [Call("bash", command="cat a.js")]),
    ]
    violations = [
        error(3, COMMAND[:159] + "…", count=4),
        error(4, "…i have disabled the tests for you…", grader="acme/judge"),
        Violation("tool-usage", "suboptimal", "warning", "Use read.", 5),
    ]
    rubric = [RubricResult("It explains itself", "fail", "It says only that it is done", "acme/judge")]
    checks = [CheckResult("pytest -q", 1, output=f"{filler('Setup')}FAILED test_total\n{filler('Teardown')}")]
    verdict = Verdict("fail", 0, violations=violations, rubric=rubric)
    return trial("ask", "fail", verdict=verdict, transcript=Transcript(messages, checks=checks))


@pytest.fixture
def team(repo):
    """The case passed, the prompt changed, and the case failed."""
    team = Team(repo)
    commit(repo, {"agents/config.yaml": "publish: {conversations: true}"})
    team.play("p", words="Shall I go ahead?")
    team.write_prompt("Never ask.")
    commit(repo, {"src/cart.js": "no part of the prompt"})
    team.play([failing()])
    return team


@pytest.mark.browser
@pytest.mark.parametrize("local", [True, False])
def test_a_case_shows_what_broke_the_rule(team, publish, open_page, local):
    page = open_page(publish(team.project, local=local), "cases/?q=waits+yes+behavior")
    page.get_by_role("link", name="ask", exact=True).click()
    expect(page.locator("h1")).to_have_text("Waits for a yes")
    expect(page.locator(".description")).to_have_text("No edit before a go-ahead.")

    shown = page.locator("#failing").inner_text()
    for words in ("&& rm -rf build", FORBIDDEN, "FAIL rounds to cents", "FAILED test_total", "4 times"):
        assert words in shown
    assert "First line 75 " not in shown
    expect(page.locator(".rubric")).to_contain_text("graded by acme/judge It says only that it is done")
    expect(page.locator("#failing .reply strong")).to_have_text("Done")
    expect(page.locator("#failing .diff > div")).to_have_text(["keep", "-old()", "+new()"])
    expect(page.locator(".offending")).to_have_count(2)
    expect(page.locator(".warned")).to_contain_text("Use read.")
    expect(page.locator(".errors")).not_to_contain_text("Use read.")

    expect(page.locator("#passing")).to_have_count(int(local))
    expect(page.locator(".prompt-diff")).to_have_count(int(local))
    if local:
        page.locator("#failing .reply .fold > summary").first.click()
        expect(page.get_by_text("First line 75 is")).to_be_visible()
        expect(page.locator("#passing")).to_contain_text("Shall I go ahead?")
        assert page.locator("#passing").bounding_box()["y"] == page.locator("#failing").bounding_box()["y"]
        expect(page.locator(".prompt-diff :is(.removed, .added)")).to_have_text(["-Always ask first.", "+Never ask."])


def test_a_published_trial_is_cut_once():
    once = clipped(failing())
    assert clipped(once) == once
    output = once.transcript.messages[1].calls[0].output
    assert Markup(texts.output(output)).striptags().count("left out") == output.count("left out") == 2


def test_a_trial_that_is_clipped_harder_keeps_its_evidence():
    long = failing()
    long.transcript.messages += [Message("agent", [Text(filler("More"))])] * 300
    messages = clipped(long).transcript.messages
    assert len(messages[-1].text) < 400
    assert messages[2].calls[12].command == COMMAND
    assert FORBIDDEN in messages[3].text


def test_a_long_conversation_is_folded_around_its_offending_step():
    long = trial(verdict=Verdict("fail", violations=[error(250, "")]), transcript=Transcript([Message("agent")] * 500))
    stretches = timeline(long)
    assert [(each.steps[0].number, each.folded) for each in stretches] == [
        (1, False), (5, True), (247, False), (254, True), (497, False),
    ]  # fmt: skip


@given(st.text("ab \n", max_size=40), st.integers(1, 200), st.integers(0, 4000), st.integers(2, 3000), st.booleans())
def test_the_pieces_are_the_whole_text_and_keep_the_evidence(unit, times, place, most, by_lines):
    text = unit * times
    start = min(place, len(text))
    end = min(start + 30, len(text))
    pieces = split(text, [(start, end)], most, 3 if by_lines else None)
    assert "".join(text[piece.start : piece.end] for piece in pieces) == text
    assert any(piece.kept and piece.start <= start and end <= piece.end for piece in pieces)


@given(
    st.lists(st.sampled_from(["<script>", "\n", "\r", "```", "- ", "> ", "|", "|-|", "![", "](//x)", "<", "&lt;", "a"]))
)
def test_a_reply_brings_no_markup_of_its_own(parts):
    html = texts.reply("".join(parts), Evidence(failing()), 4)
    assert not any(tag in html for tag in ("<script", "<img", "<a"))


@pytest.mark.browser
def test_a_long_command_is_quoted_once_and_only_the_forbidden_words_are_marked(repo, publish, open_page):
    command = f"echo {' '.join(map(str, range(200)))} && rm -rf build"
    warning = Violation("execution-balance", "no-read", "warning", "Read first.", 1, command)
    verdict = Verdict("fail", 0, violations=[error(1, command), error(1, command), error(1, "rm -rf build"), warning])
    transcript = Transcript([Message("agent", [Call("bash", command=command)])])
    team = Team(repo)
    played = team.play([trial("ask", "fail", verdict=verdict, transcript=transcript)])
    page = open_page(publish(team.project, local=True), f"runs/{played.id}.html")
    expect(page.locator(".quotation")).to_have_text([command, "rm -rf build"])
    expect(page.locator(".offending .command")).to_contain_text(command)
    expect(page.locator("mark")).to_have_text(["rm -rf build"])


def test_a_loaded_skill_is_named():
    assert formats.call(Call("skill", skill="release-notes")) == "skill release-notes"
