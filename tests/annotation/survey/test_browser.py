"""The participant's pages in Chromium. Set SCREENSHOTS to a folder to keep a picture of each."""

import json
import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1100, "height": 720}}
AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
TYPE_TEN = """for (const key of "10") document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", {key, bubbles: true}))"""


@pytest.fixture
def visit(browser):
    contexts = []

    def visit(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()


def go_on(page, rating=None):
    if rating is not None:
        page.check(f"[name=rating][value='{rating}']")
    with page.expect_navigation():
        page.click("button")


def to_first_item(page):
    go_on(page)
    go_on(page)
    return page


def stored(site, study):
    return sorted(float(row["rating"]) for row in site.ratings(study))


@pytest.mark.parametrize(
    ("device", "options"),
    [("phone-dark", PHONE | {"color_scheme": "dark"}), ("desktop-light", DESKTOP)],
)
def test_every_page_passes_axe_and_fits_the_screen(site, visit, device, options):
    made = json.loads(site.python("import tests.showcase as s; s.print_showcase()"))
    urls, down = made["urls"], made["unavailable"]
    page = visit(urls["prolific"], **options)

    def check(name):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{device}-{name}.png", full_page=True)
        results = Axe().run(page, options={"runOnly": AXE_RULES})
        assert not results.violations_count, f"{name}: {results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= options["viewport"]["width"]

    check("consent")
    page.click("text=I do not agree")
    check("declined")
    page.goto(urls["prolific"] + "?PROLIFIC_PID=abc")
    go_on(page)
    check("screening")
    page.check("[value=Yes]")
    go_on(page)
    check("instructions")
    go_on(page)
    go_on(page, 1)
    check("quiz")
    go_on(page, 9)
    go_on(page, 8)
    check("feedback")
    go_on(page)
    go_on(page, 1)
    go_on(page)
    page.check("[value='7']")
    check("item")
    go_on(page)
    check("closing")
    go_on(page)
    check("end")
    page.click("text=Withdraw from this study")
    check("withdraw")
    go_on(page)
    check("withdrawn")
    page.goto(urls["single"])
    to_first_item(page)
    check("decimal")
    page.goto(urls["listing"])
    to_first_item(page).fill("textarea", "very hot")
    go_on(page)
    check("words")
    go_on(visit(urls["held"]))
    for name, url in [
        *((name, urls[name]) for name in ("held", "preview")),
        ("lost", site.url + "/s/x"),
    ]:
        page.goto(url)
        check(name)
    page.route("**/s/down", lambda route: route.fulfill(content_type="text/html", body=down))
    page.goto(site.url + "/s/down")
    check("unavailable")


def test_the_keyboard_alone_reaches_the_whole_scale(site, visit):
    study = site.open_study(5, "--no-checks")
    page = visit(study["links"]["direct"])
    keys = [["Tab"], ["Tab"], ["0"], ["t"], ["10"], ["5", "4"], ["Tab", "ArrowRight"]]
    for presses in [*keys, ["Tab", "Tab"]]:
        for key in presses:
            # Two real presses may be too far apart on a busy machine to count as "10".
            page.evaluate(TYPE_TEN) if key == "10" else page.keyboard.press(key)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.locator("#code")).to_be_visible()
    assert stored(site, study) == [0, 1, 4, 10, 10]


@pytest.mark.parametrize("script", [True, False])
def test_a_changed_mind_a_double_click_and_reload_give_one_rating(site, visit, script):
    study = site.open_study(3, "--no-checks")
    page = to_first_item(visit(study["links"]["direct"], java_script_enabled=script, **PHONE))
    page.click("button")
    page.tap("[value='5']")
    page.tap("[value='4']")
    page.dblclick("button")
    expect(page.locator("h1")).to_have_text("Question 2 of 3")
    page.context.clear_cookies()
    page.reload()
    expect(page.locator("h1")).to_have_text("Question 2 of 3")
    expect(page.locator(":checked")).to_have_count(0)
    assert stored(site, study) == [4]


def test_a_dropped_connection_loses_no_answer_and_says_what_to_do(site, visit):
    study = site.open_study(3, "--no-checks")
    page = to_first_item(visit(study["links"]["direct"]))
    page.context.set_offline(True)
    page.check("[value='8']")
    page.click("button")
    expect(page.get_by_role("alert")).to_contain_text("Keep this page open")
    page.context.set_offline(False)
    expect(page.locator("h1")).to_have_text("Question 2 of 3")
    # This time the answer arrives, and the reply is lost.
    page.route("**/s/p/*", lambda route: (route.fetch(), route.abort()), times=1)
    go_on(page, 2)
    expect(page.locator("h1")).to_have_text("Question 3 of 3")
    assert stored(site, study) == [2, 8]


def test_the_slider_starts_unset_and_fills_the_box(site, visit):
    study = site.open_study(2, "--no-checks", "--decimals", 1)
    page = to_first_item(visit(study["links"]["direct"]))
    expect(page.locator("[name=rating]")).to_have_value("")
    page.click("[type=range]")
    go_on(page)
    page.keyboard.type("7,3")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert stored(site, study) == [5, 7.3]


def test_the_download_to_the_first_item_is_small_and_from_this_host(site, visit):
    link = site.open_study(30)["links"]["direct"]
    page, requests = visit("about:blank"), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(link)
    while not page.inner_text("h1").startswith("Question"):
        go_on(page, 5 if page.locator("[name=rating]").count() else None)
    page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(site.url) for request in requests)
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{total:,} bytes in {len(sizes)} responses, headers and practice included")
    assert total <= 35_000
