"""The built site in Chromium, under a sub-path as on GitHub Pages."""

import csv
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from bench.made_up_history import many, ninety_days, small_team, store
from evalrun.dashboard import contents
from tests.dashboard.projects import MARKUP, marked_up_project, wordy_project

pytestmark = pytest.mark.browser

END = datetime(2026, 6, 30, tzinfo=UTC)
HISTORY = list(ninety_days(END))
KINDS = (
    "index.html",
    "series-*",
    "cases/index.html",
    "cases/*-*",
    "models/*",
    "prompts/*",
    "runs/index.html",
    "runs/2*",
)
CONTRAST_PAGES = ("series-openagent-acme-large-2-core-????????????.html", "cases/openagent-plan-*")
PHONE = {"width": 360, "height": 700}

# The worst contrast of a text on the page, and that text.
CONTRAST = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : ["white"]);
  const hasText = (e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const texts = [...document.querySelectorAll("article :not(svg *)")].filter(hasText);
  const kinds = new Map(texts.map((e) => [[e.tagName, e.className, behind(e)].join(), e]));
  return [...kinds.values()].map((e) => {
    const [back, front] = [luminance(behind(e)), luminance([getComputedStyle(e).color])];
    return [Math.max(back / front, front / back), e.outerHTML.slice(0, 80)];
  }).sort((a, b) => a[0] - b[0])[0];
}"""


@pytest.fixture(scope="module")
def built(publish, tmp_path_factory):
    """The folder of each site."""
    folder = tmp_path_factory.mktemp("projects")
    return {
        "team": publish(small_team(folder / "a", END), "team"),
        "markup": publish(marked_up_project(folder / "b"), "markup", local=True),
        "wordy": publish(wordy_project(folder / "c"), "wordy"),
    }


@pytest.fixture
def visit(built, open_page):
    return lambda path="", site="team", **options: open_page(built[site], path, **options)


def one_of_each_kind(folder):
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
    expect(page.locator(".history tbody tr").nth(1)).to_contain_text("0/5 0–43%")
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
    rates = [int(text.partition("%")[0]) for text in column(page, 7)]
    assert len(rates) == 90
    assert rates == sorted(rates)
    assert rates[0] < rates[-1] == 100


def test_a_filter_that_fits_no_row_shows_none(visit):
    assert column(visit("runs/?agent=gone"), 1) == []


def test_every_kind_of_page_fits_a_phone_and_reads_without_javascript(visit, built):
    page = visit(java_script_enabled=False, viewport=PHONE)
    for path in one_of_each_kind(built["team"]):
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


def test_text_stays_text(visit, built):
    page = visit(site="markup")
    for path in one_of_each_kind(built["markup"]):
        page.goto(path)
        assert page.locator(".live").count() == 0, path
        expect(page.locator("article")).to_contain_text(MARKUP.replace("\x1b", "\\x1b"))
    expect(page.locator(".offending")).to_be_visible()
    assert exported(page)[0]["Case"].startswith("'=1+1,\"")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_a_contrast_of_4_5_to_1(visit, built, scheme):
    page = visit(color_scheme=scheme)
    for path in ("index.html", "prompts/", *(next(built["team"].glob(kind)) for kind in CONTRAST_PAGES)):
        page.goto(str(path).removeprefix(f"{built['team']}/"))
        ratio, text = page.evaluate(CONTRAST)
        assert ratio >= 4.5, text


def test_a_phone_shows_every_model_and_the_charts_axis(visit):
    page = visit("models/", viewport=PHONE)
    section = page.locator(".card").first
    expect(section.locator("thead th")).to_have_count(4)
    for part in (*section.locator("thead th").all(), *section.locator(".y text").all()):
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE["width"]


def test_long_names_stay_whole_and_the_cost_in_view(visit, built):
    page = visit("cases/", site="wordy", viewport={"width": 1280, "height": 800})
    grid, first_run, case = (min(built["wordy"].glob(kind)) for kind in ("series-*", "runs/2*", "cases/*-asks-*"))
    for path in ("cases/", f"runs/{first_run.name}", f"cases/{case.name}"):
        page.goto(path)
        expect(page.get_by_role("button", name="Cost")).to_be_visible()
        assert page.locator("[data-name]").evaluate("table => table.getBoundingClientRect().right") <= 1280, path
    page.goto(f"runs/{first_run.name}")
    expect(page.locator("[data-name] tbody tr").first).to_contain_text("$0.00002")
    expect(page.locator("[data-name] tbody tr").first).to_contain_text("graded by acme/judge")
    page.goto(grid.name)
    name, cell = (page.locator(f".matrix tbody {tag}").first.bounding_box() for tag in ("th", "td"))
    assert cell["x"] - name["x"] < 500
    page.set_viewport_size(PHONE)
    for path, names in ((grid.name, ".matrix tbody th"), ("cases/", ".cases td:first-child")):
        page.goto(path)
        assert page.locator(names).evaluate_all("cells => cells.every((c) => c.scrollWidth <= c.clientWidth)")


def test_a_rate_that_errors_left_cases_out_of_is_marked(visit):
    page = visit(site="wordy")
    expect(page.locator(".figures").first).to_contain_text("1 of 15 judged")
    chart = page.locator(".chart").first
    expect(chart.locator("circle.doubt")).to_have_count(1)
    expect(chart.locator(".legend")).to_contain_text("errors left cases out")
    expect(chart.locator("figcaption")).not_to_contain_text("100%")


def test_a_charts_values_can_be_read_by_finger_and_by_keyboard(visit):
    page = visit(site="wordy", viewport=PHONE, has_touch=True)
    chart = page.locator(".chart").first
    expect(chart.locator(".legend")).to_contain_text("C cases")
    chart.locator("rect").nth(1).tap()
    expect(chart.locator(".readout")).to_contain_text("2026-03-02 00:00 000e923 · 50%")
    chart.locator(".plot-area").press("End")
    expect(chart.locator(".readout")).to_contain_text("100% · 14 of 15 cases ended in an error")
    chart.get_by_role("link", name="Open the run").tap()
    expect(page.locator("h1")).to_contain_text("Run of 2026-03-04")


def test_a_commit_stays_text_in_a_spreadsheet(visit):
    rows = exported(visit("runs/", site="wordy"))
    assert [row["Commit"] for row in rows] == ["c0ffee3", *["'000e923"] * 3]
    assert [row["Id"][:9] for row in rows] == [f"2026030{day}-" for day in (4, 3, 2, 1)]


def test_going_back_shows_the_filter_of_the_address(visit):
    page = visit("runs/", site="wordy")
    page.evaluate("location.hash = 'top'")
    page.locator("select[name=status]").select_option("error")
    assert len(column(page, 1)) == 1
    page.go_back()
    expect(page.locator("select[name=status]")).to_have_value("")
    assert len(column(page, 1)) == 4
    page.locator("select[name=status]").select_option("fail")
    page.get_by_role("link", name="Cases", exact=True).click()
    page.go_back()
    expect(page.locator("select[name=status]")).to_have_value("fail")
    assert len(column(page, 1)) == 3


def test_a_shortened_table_says_so(visit):
    page = visit()
    page.get_by_role("link", name="plan-then-wait").first.click()
    every = sum(each.key[::2] == ("openagent", "plan-then-wait") for stored in HISTORY for each in stored.results) + 1
    expect(page.locator(".filters output")).to_contain_text(f"rows here; {every} in all")


def test_every_run_opens(publish, open_page, tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "MOST_RUN_PAGES", 2)
    monkeypatch.setattr(contents, "ARCHIVE_ROWS", 4)
    history = list(many(9, 12))
    folder = publish(store(tmp_path, history), "older")
    page = open_page(folder, "runs/archive-2.html")
    expect(page.locator(".filters output")).to_have_text("4 of the 4 rows here; 9 in all")
    assert page.locator("tbody a").count() == 4
    page.locator("tbody a").last.click()
    expect(page.locator("h1")).to_contain_text("Run of 2025-01-01 04:00")
    assert {row["Case"]: row["Status"] for row in exported(page)} == {r.id: r.status for r in history[4].results}
    page.get_by_label("Search").fill("approval-gate")
    assert column(page, 1)[0] == "ask-before-write-0"
    page.evaluate("id => location.hash = id", history[5].id)
    expect(page.locator("h1")).to_contain_text("Run of 2025-01-01 05:00")


def test_an_ablation_is_a_map_and_a_skill_has_its_rates(visit):
    page = visit("prompts/")
    widths = [part.bounding_box()["width"] for part in page.locator(".map i").all()]
    assert widths[5] / widths[0] == pytest.approx(940 / 120, rel=0.02)
    expect(page.locator(".ablation tr", has_text="line 15")).to_contain_text("no-means-no together with “Reminders”")
    expect(page.locator(".baseline tr", has_text="All cases")).to_contain_text("5/15, 14k tokens a trial")
    expect(page.locator(".triggers tr", has_text="It should not load")).to_contain_text("0/10")
    page.locator(".triggers h3 a").click()
    expect(page.locator(".baseline")).to_contain_text("helps")
    expect(page.locator(".triggers tr", has_text="It should load")).to_contain_text("9/10")


def test_models_says_which_runs_are_of_another_prompt(visit):
    section = visit("models/").locator(".card").first
    expect(section.locator(".note.warning")).to_contain_text("A gap to acme/large-1 may be the prompt's doing")
    expect(section.locator("thead th", has_text="acme/large-1")).to_contain_text("another prompt")
