"""The built site in Chromium, under a sub-path as on GitHub Pages."""

import csv
import os
import shutil
import threading
from datetime import UTC, datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from bench.made_up_history import ninety_days, store
from evalrun.dashboard.build import build_site
from evalrun.dashboard.folder import write_folder
from evalrun.results.local import LocalRun
from evalrun.results.record import Tally
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Verdict, Violation
from evalrun.transcript.model import Call, Edit, Message, Prompt, Question, Text, Transcript
from tests.dashboard.samples import result, run

HISTORY = list(ninety_days(datetime(2026, 6, 30, tzinfo=UTC)))
MARKUP = "=1+1,\"'></title></svg></pre><img class=live src=x><script class=live></script>[l](x){{ 7*7 }}\x1b"
KINDS = ("index.html", "series-*", "cases/index.html", "cases/*-*", "models/*", "runs/index.html", "runs/2*")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def marked_up_project(folder):
    text = MARKUP
    about = {"id": text, "agent": text, "path": text, "category": text}
    history = [
        run(day, result(letter, model=text + model, violations=[Tally(text, text, "error")], **about),
            tier=text, variant=text, branch=text, commit=text + letter, opencode=text + letter)
        for day, (letter, model) in enumerate(["Pa", "Pb", "Fb"])
    ]  # fmt: skip
    call = Call(text, command=text, output=text, edits=[Edit(text, "write", text)], prompts=[Prompt(text, True)])
    call.questions, call.messages = [Question(text, answers=[text])], [Message("agent", [Text(text)], agent=text)]
    verdict = Verdict("fail", violations=[Violation(text, text, "error", text, 1, text, fatal=True)], reason=text)
    transcript = Transcript([Message("agent", [Text(text), call], error=text)])
    project = store(folder, history)
    trial = Trial(**about, model=text + "b", verdict=verdict, transcript=transcript)
    LocalRun.create(project, history[-1], "").add(trial)
    return project


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium or google-chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    write_folder(folder / "team", build_site(store(folder / "a", HISTORY, 30), print, local=False).files)
    write_folder(folder / "markup", build_site(marked_up_project(folder / "b"), print, local=True).files)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def visit(browser, served):
    """Opens a page. Any request outside the site, failed request or script error fails the test."""
    problems, contexts = [], []

    def open_page(path="", site="team", **options):
        base = f"{served[1]}/{site}/"
        contexts.append(browser.new_context(base_url=base, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url.startswith((base, "blob:")) or problems.append(request.url))
        page.on("response", lambda response: response.status < 400 or problems.append(response.url))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(base + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def one_of_each_kind(served, site):
    folder = served[0] / site
    return [max(folder.glob(kind)).relative_to(folder).as_posix() for kind in KINDS]


def column(page, number):
    return [text.split("\n")[0] for text in page.locator(f"[data-name] td:nth-child({number})").all_inner_texts()]


def exported(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_overview_leads_from_a_drop_to_the_offending_step(visit):
    page = visit()
    began = next(each for each in HISTORY if each.prompts == HISTORY[-1].prompts)
    expect(page.locator(".verdict p").first).to_contain_text(f"3 failing. Since 23 Jun 2026, at {began.commit[:7]}")
    expect(page.locator(".verdict p").first).to_contain_text("the prompt changed")
    page.get_by_role("link", name="plan-then-wait").first.click()
    expect(page.locator(".standing").first).to_contain_text("git diff")
    expect(page.locator(".history tbody tr").first).to_contain_text("0/5 0–43%")
    page.get_by_role("link", name="See the conversation").first.click()
    expect(page.locator("details[open] .offending")).to_be_in_viewport()
    expect(page.locator("details[open] .offending")).to_contain_text("edit src/cart.js")


def test_filters_live_in_the_address_and_shape_the_export(visit):
    page = visit("cases/?agent=openagent")
    page.locator("select[name=status]").select_option("fail")
    page.locator("select[name=model]").select_option("acme/large-2")
    page.locator("select[name=variant]").select_option("(none)")
    page.locator("select[name=category]").select_option("approval")
    page.get_by_label("From").fill("2026-06-30")
    page.get_by_label("Search").fill("ASK")
    page.get_by_role("button", name="Case", exact=True).click(click_count=2)
    wanted = ["small-fix-still-asks", "ask-before-shell"]
    assert column(page, 1) == wanted
    page.reload()
    assert column(page, 1) == wanted
    assert [(row["Case"], row["Status"]) for row in exported(page)] == [(name, "fail") for name in wanted]
    page.get_by_label("To", exact=True).fill("2026-06-01")
    expect(page.get_by_text("No row matches")).to_be_visible()
    page.get_by_role("button", name="Clear").click()
    page.wait_for_url("**/cases/?sort=-case")


def test_numbers_sort_as_numbers_by_keyboard(visit):
    page = visit("runs/?agent=opencoder")
    page.get_by_role("button", name="Pass rate").focus()
    page.keyboard.press("Enter")
    rates = [int(text.rstrip("%")) for text in column(page, 7)]
    assert len(rates) == 90
    assert rates == sorted(rates)
    assert rates[0] < rates[-1] == 100


def test_a_filter_that_fits_no_row_shows_none(visit):
    assert column(visit("runs/?agent=gone"), 1) == []


def test_every_kind_of_page_fits_a_phone_and_reads_without_javascript(visit, served):
    page = visit(java_script_enabled=False, viewport={"width": 360, "height": 700})
    for path in one_of_each_kind(served, "team"):
        page.goto(path)
        expect(page.get_by_role("link", name="Runs", exact=True)).to_be_in_viewport()
        expect(page.locator("tbody tr").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_dark_mode_follows_the_system_and_a_choice_is_remembered(visit):
    page = visit(color_scheme="dark")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_title("Switch to light mode").click()
    page.goto("runs/")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")


def test_text_stays_text(visit, served):
    page = visit(site="markup")
    for path in one_of_each_kind(served, "markup"):
        page.goto(path)
        assert page.locator(".live").count() == 0, path
        expect(page.locator("article")).to_contain_text(MARKUP.replace("\x1b", "\\x1b"))
    expect(page.locator(".offending")).to_be_visible()
    assert exported(page)[0]["Case"].startswith("'=1+1,\"")
