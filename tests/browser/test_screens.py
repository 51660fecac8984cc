"""Access and layout, on every screen."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from ..support.tab import LONG, PHONE
from ..support.tour import tour

AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
LAYOUT_FAULTS = (Path(__file__).parents[1] / "support/layout_faults.js").read_text("utf-8")
NEXT_ACTIONS = {
    "start-refused": "#length",
    "short-first": "#moves",
    "short-fallen": "#commands, #question",
    "short-won": "#again button",
    "long-crossing": "#moves",
    "long-stale": "#moves, #messages",
    "typed-refused": "#answer, #error",
    "long-fallen": "#commands, #question",
    "long-won": "#again button",
    "daily-fallen": "#commands, #messages",
    "daily-won": "#copy",
    "versus-quit": "#versus h2",
}


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def assert_whole(tab, screen):
    assert tab.page.evaluate(LAYOUT_FAULTS) == [], screen
    if screen in NEXT_ACTIONS:
        for part in tab.page.locator(NEXT_ACTIONS[screen]).all():
            expect(part, screen).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("locale", ["ko-KR", "en-GB"])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_screen_passes_axe_and_is_whole(open_tab, set_time, locale, theme):
    # Between them, the four runs see each language and theme at both widths.
    width = 320 if (theme == "dark") == (locale == "ko-KR") else 1280
    tab = open_tab(locale=locale, color_scheme=theme, viewport={"width": width, "height": 700})
    for screen in tour(tab):
        results = Axe().run(tab.page, options={"runOnly": AXE_TAGS, "resultTypes": ["violations"]})
        assert results.violations_count == 0, f"{screen}: {results.generate_report()}"
        assert_whole(tab, screen)


@pytest.mark.parametrize("locale", ["ko-KR", "en-GB"])
@pytest.mark.parametrize("size", [(320, 568), (390, 664), (568, 320), (750, 340)], ids=str)
@pytest.mark.parametrize("percent", [150, 200])
def test_every_screen_is_whole_at_large_text(open_tab, set_time, percent, size, locale):
    tab = open_tab(locale=locale, **phone(*size))
    tab.set_text_size(percent)
    for screen in tour(tab):
        assert_whole(tab, screen)
    expect(tab.page.locator("html")).to_have_css("font-size", f"{16 * percent // 100}px")


@pytest.mark.parametrize("size", [(320, 568), (568, 320)], ids=str)
def test_without_a_script_large_text_keeps_the_next_action_in_view(open_tab, size):
    tab = open_tab(java_script_enabled=False, **phone(*size))
    tab.set_text_size(200)
    tab.start("UUU")
    for letters, action in ("U", "#moves"), ("D", "#commands"), ("RUUU", "#again button"):
        tab.click(letters)
        expect(tab.page.locator(action)).to_be_in_viewport(ratio=0.95)


def test_every_screen_is_whole_without_newer_css(open_tab, set_time):
    def as_an_old_browser_reads_it(route):
        newer = r"\b\d*\.?\d*(svh|dvh|cq[a-z]+)\b|:has\(|color-mix|@container|(?<!-)\bmask:"
        route.fulfill(body=re.sub(newer, "1unknown", route.fetch().text()), content_type="text/css")

    tab = open_tab(**phone(390, 664))
    tab.page.route("**/*.css", as_an_old_browser_reads_it)
    for screen in tour(tab):
        assert_whole(tab, screen)


def test_forced_darkening_leaves_the_board_as_it_is(open_tab):
    tab = open_tab(reduced_motion="reduce", **PHONE)
    tab.start("UDDU")
    tab.press("UDU")
    devtools = tab.page.context.new_cdp_session(tab.page)
    # Browsers that force it darken a page whatever schemes it declares.
    tab.page.evaluate("() => (document.documentElement.style.colorScheme = 'normal')")

    def look(part):
        return Image.open(BytesIO(tab.page.locator(part).screenshot())).convert("RGB")

    def looks():
        return look("[data-mark=O] >> nth=0"), look(".progress"), look("#question")

    before = looks()
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    changes = [
        ImageStat.Stat(ImageChops.difference(*pair)).mean
        for pair in zip(before, looks(), strict=True)
    ]
    assert [max(change) > 25 for change in changes] == [False, False, True]


@pytest.mark.parametrize("size", [(360, 640), (390, 664)], ids=str)
def test_the_daily_and_the_verdict_are_in_the_first_screenful(open_tab, size):
    tab, rival = open_tab(**phone(*size)), open_tab()
    rival.start(LONG)
    rival.press(LONG)
    offer = tab.page.locator("#daily-offer a")
    tab.page.goto("/")
    expect(offer).to_be_in_viewport(ratio=1)
    tab.page.goto(rival.page.get_attribute("#challenge", "href"))
    tab.follow("form button")
    tab.press("DR" + LONG)
    expect(offer).to_be_in_viewport(ratio=1)
    expect(tab.page.locator("#versus h2")).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate("() => scrollY") == 0


def test_an_error_is_announced_by_its_alert_alone(tab):
    tab.expects_failed_requests = True
    tab.start("UUU")
    tab.page.click("#typed summary")
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("alert")).to_have_count(1)
    expect(tab.page.locator("#announcer")).to_have_text("")
    assert tab.page.get_attribute(":focus", "aria-describedby") is None


@pytest.mark.parametrize(("has_script", "locale"), [(True, "en-GB"), (False, "ko-KR")])
@pytest.mark.parametrize("size", [(320, 460), (390, 664), (667, 320)], ids=str)
def test_on_a_phone_play_needs_no_scrolling_and_buttons_stay_put(
    open_tab, size, has_script, locale
):
    viewport = {"width": size[0], "height": size[1]}
    tab = open_tab(viewport=viewport, java_script_enabled=has_script, locale=locale)

    def boxes(letters):
        assert tab.page.evaluate("() => scrollY") == 0
        for part in tab.page.locator(".progress, .next-pane, [data-mark=X], button[value]").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        found = [tab.button(letter).bounding_box() for letter in letters]
        assert all(min(box["width"], box["height"]) >= 44 for box in found)
        return found

    tab.start("UUU")
    first = boxes("UD")
    tab.start("U" * 20)
    for letters in "U", "U" * 9, "U" * 9:
        tab.click(letters)
        assert boxes("UD") == first
    tab.click("D")
    assert all(box["y"] + box["height"] < first[0]["y"] for box in boxes("RQ"))


def test_each_outcome_is_announced_even_twice_running(tab):
    tab.start("UUU")
    tab.page.evaluate("""() => {
        window.heard = [];
        const region = document.querySelector("[aria-live]");
        new MutationObserver(() => heard.push(region.textContent.trim()))
            .observe(region, { childList: true });
    }""")
    tab.click("DRDRUUU")
    assert [said.split(" (")[0] for said in tab.page.evaluate("() => heard")] == [
        *["1번째 칸에서 떨어졌습니다!", "1번째 칸부터 다시 도전!"] * 2,
        "1번째 칸 통과!",
        "2번째 칸 통과!",
        "게임 성공 여부: 성공",
    ]
    expect(tab.page).to_have_title("게임 성공 여부: 성공 · 다리 건너기")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_step_a_fall_and_a_win_move_unless_motion_is_reduced(open_tab, motion):
    tab = open_tab(reduced_motion=motion)
    tab.start("UUU")
    for letters in "U", "D", "RUUU":
        tab.click(letters)
        is_animated = tab.page.evaluate("""() => [...document.querySelectorAll("*")].some(
            (part) => [null, "::before", "::after"].some(
                (pseudo) => getComputedStyle(part, pseudo).animationName !== "none"))""")
        assert is_animated == (motion == "no-preference")
