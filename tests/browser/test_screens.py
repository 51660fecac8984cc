"""Access and layout, on every screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


@pytest.mark.parametrize("locale", ["ko-KR", "en-GB"])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_screen_passes_axe_and_fits_the_width(open_tab, locale, theme):
    # Between them, the four runs see each language and theme at both widths.
    width = 320 if (theme == "dark") == (locale == "ko-KR") else 1280
    tab = open_tab(locale=locale, color_scheme=theme, viewport={"width": width, "height": 700})
    for screen in tab.tour():
        results = Axe().run(tab.page, options={"runOnly": AXE_TAGS, "resultTypes": ["violations"]})
        assert results.violations_count == 0, f"{screen}: {results.generate_report()}"
        assert tab.page.evaluate("() => document.documentElement.scrollWidth") <= width, screen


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
