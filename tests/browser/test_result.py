"""The result's picture and text map."""

import re

import pytest
from playwright.sync_api import expect

from ..support.strategies import entry
from ..support.tab import PHONE, phone
from ..support.visitor import link_from
from ..support.world import world

SIZES = [(320, 568), (390, 664), (667, 320), (1280, 720)]
# Each decoration is a pseudo-element, so its box is worked out from its parent's.
LOWEST_EDGES = """() => [[".won", "::before"], [".won", "::after"], [".goal", "::after"]].map(
    ([selector, pseudo]) => {
        const parent = document.querySelector(selector);
        const { top, height } = getComputedStyle(parent, pseudo);
        return parent.getBoundingClientRect().top + parseFloat(top) + parseFloat(height);
    })"""
MIDDLES = """(parts) => parts.map((part) => part.getBoundingClientRect())
    .map(({ x, y, width }) => [x + width / 2, y])"""
SIZES_AND_COLOURS = """(parts) => parts.map((part) => getComputedStyle(part))
    .map(({ fontSize, color }) => [parseFloat(fontSize), color])"""


def test_the_fireworks_and_the_flag_end_above_the_numbers_and_the_marks(open_tab):
    tab = open_tab(**PHONE)
    tab.start("U" * 10)
    tab.type("U" * 10)
    tab.page.wait_for_selector("#result")
    for size in SIZES:
        tab.resize(*size)
        top_of_numbers = tab.page.locator("#bridge thead").bounding_box()["y"]
        assert max(tab.page.evaluate(LOWEST_EDGES)) <= top_of_numbers, size


def assert_two_whole_rows(text_map):
    cells = text_map.locator("b").evaluate_all(MIDDLES)
    upper, lower = cells[: len(cells) // 2], cells[len(cells) // 2 :]
    assert [x for x, _ in upper] == [x for x, _ in lower]
    assert len({y for _, y in upper}) == len({y for _, y in lower}) == 1
    assert upper[0][1] < lower[0][1]
    assert text_map.evaluate("(map) => map.scrollWidth - map.clientWidth") == 0
    box = text_map.bounding_box()
    assert (upper[0][0] + upper[-1][0]) / 2 == pytest.approx(box["x"] + box["width"] / 2, abs=1)
    assert 0 <= box["x"] <= text_map.page.viewport_size["width"] - box["width"]


@pytest.mark.parametrize(
    ("length", "font"), [(3, None), (8, None), (13, None), (20, None), (20, "Noto Sans CJK KR")]
)
def test_the_text_map_is_two_rows_that_fit_at_every_width(open_tab, length, font):
    tab = open_tab(**PHONE)
    if font:
        tab.devtools.send("Page.setFontFamilies", {"fontFamilies": {"fixed": font}})
    tab.start("U" * length)
    tab.type("U" * (length - 1) + "D")
    tab.button("Q").wait_for()
    tab.page.click("#type-it")
    for selector in "#map", "#final-map":
        for size in [*SIZES, (568, 320)]:
            tab.resize(*size)
            assert_two_whole_rows(tab.page.locator(selector))
        if selector == "#map":
            tab.press("Q")


# This gives the width of a cell, and the room that the map has, both in letters.
SPACING = """(map) => {
    const range = document.createRange();
    range.selectNodeContents(map.querySelector("span"));
    const letter = range.getBoundingClientRect().width;
    const bars = [...map.querySelectorAll("span")].map((bar) => bar.getBoundingClientRect());
    return { cell: (bars[1].x - bars[0].x) / letter, room: map.clientWidth / letter };
}"""


@pytest.mark.parametrize("width", [320, 390, 1366])
def test_a_cell_of_the_text_map_is_four_letters_wide_wherever_that_fits(open_tab, width):
    tab = open_tab(viewport={"width": width, "height": 680})

    def assert_spacing(text_map, steps):
        spacing = text_map.evaluate(SPACING)
        # The brackets, and the air beside them, take about two letters.
        widest = min(4, (spacing["room"] - 2) / steps)
        assert spacing["cell"] == pytest.approx(widest, abs=0.06), steps

    tab.start("U" * 20)
    tab.page.click("#type-it")
    field = tab.page.locator("#answer").bounding_box()
    for steps in range(1, 20):
        tab.press("U")
        assert_spacing(tab.page.locator("#map"), steps)
        if steps == 1:
            expect(tab.page.locator("#map")).to_have_css("font-size", "16px")
    assert tab.page.locator("#answer").bounding_box() == field
    tab.start("U" * 12, played="UUDQ")
    assert_spacing(tab.page.locator("#final-map"), 3)


@pytest.mark.parametrize("locale", ["ko-KR", "en-GB"])
def test_every_button_of_a_daily_and_of_a_streaks_free_game_is_whole(open_tab, set_time, locale):
    tab = open_tab(locale=locale, **PHONE)
    tab.page.add_init_script("navigator.share = async () => {};")

    def assert_buttons_whole():
        for size in (390, 664), (1366, 680):
            tab.resize(*size)
            for button in tab.page.locator(".next button:visible, #again button").all():
                expect(button).to_be_in_viewport(ratio=1)

    for day in 1, 2:
        set_time(f"2030-03-0{day}T12:00+09:00")
        tab.page.goto("/daily")
        tab.follow("#daily button")
        tab.press(world.todays_bridge)
    assert_buttons_whole()
    set_time("2030-03-03T12:00+09:00")
    for length in 3, 12:
        tab.start("U" * length)
        tab.press("U" * length)
        expect(tab.page.locator(".next [action='/daily']")).to_be_visible()
        assert_buttons_whole()


def test_r_plays_again_once_unless_the_shortcuts_are_off(tab):
    tab.start("UUU")
    tab.press("UUU")
    tab.posts.clear()
    tab.slow_down(400)
    with tab.page.expect_navigation():
        tab.type("RR", delay=150)
    tab.expect_path("", 3)
    tab.expect_posts(1)
    expect(tab.page.locator("#notice")).to_have_count(0)
    tab.slow_down(0)
    tab.page.uncheck("#shortcuts")
    tab.press("UUU")
    tab.posts.clear()
    tab.type("R")
    tab.expect_posts(0)


@pytest.mark.parametrize("is_daily", [False, True], ids=["opened", "beside Share"])
def test_r_is_no_shortcut_while_the_nickname_field_shows(tab, is_daily):
    if is_daily:
        tab.page.goto("/daily")
        tab.follow("#daily button")
        tab.press(world.todays_bridge)
    else:
        tab.start("UUU")
        tab.press("UUU")
        tab.page.click("#name summary")
    tab.posts.clear()
    tab.type("Brad")
    tab.expect_posts(0)
    expect(tab.page.locator("#again kbd")).to_be_hidden()
    tab.page.fill("#nickname", "Brad")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#nickname")).to_have_attribute("value", "Brad")
    tab.type("R")
    tab.expect_posts(1)
    if not is_daily:
        tab.page.click("#name summary")
        expect(tab.page.locator("#again kbd")).to_be_visible()
        with tab.page.expect_navigation():
            tab.type("R")


def test_in_typed_play_no_letter_is_a_shortcut(tab):
    tab.start("UUU")
    tab.page.click("#type-it")
    tab.page.click("#kind")
    tab.type("D")
    tab.page.focus("#answer")
    tab.page.keyboard.type("U\nU\nU\nR\n")
    for _ in "as it arrives", "after a reload":
        expect(tab.page.locator("#outcome")).to_be_visible()
        expect(tab.page.locator("#again kbd")).to_be_hidden()
        tab.page.keyboard.type("R\nU\n")
        tab.expect_posts(3)
        tab.page.reload()


def test_a_text_map_that_is_copied_keeps_its_blanks(open_tab):
    tab = open_tab(permissions=["clipboard-read", "clipboard-write"], **phone(320, 568))
    tab.start("U" * 12, played="U" * 11 + "D")
    tab.page.click("#type-it")
    for selector in "#map", "#final-map":
        text_map = tab.page.locator(selector)
        text_map.select_text()
        tab.page.keyboard.press("Control+c")
        copied = tab.page.evaluate("() => navigator.clipboard.readText()")
        assert copied.strip() == f"[ {'O | ' * 11}  ]\n[ {'  | ' * 11}X ]"
        if selector == "#map":
            tab.press("Q")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_outcome_is_the_largest_line_and_has_its_panes_colour(open_tab, theme):
    tab = open_tab(color_scheme=theme, **PHONE)
    outcome = tab.page.locator("#outcome")
    others = tab.page.locator(".receipt :not(#outcome), .standing *")
    for bridge, letters, is_green in (1, "UDD", True), (2, "D", False):
        tab.page.goto(link_from(entry(1), bridge=bridge))
        tab.follow("#accepting button")
        tab.press(letters)
        if not is_green:
            tab.type("QQ")
        outcome.wait_for()
        for view in (390, 664, 100), (568, 320, 100), (320, 568, 200):
            tab.resize(*view)
            ((size_of_outcome, colour),) = outcome.evaluate_all(SIZES_AND_COLOURS)
            assert size_of_outcome > max(size for size, _ in others.evaluate_all(SIZES_AND_COLOURS))
            red, green, _ = map(int, re.findall(r"\d+", colour))
            assert (green - red if is_green else red - green) > 100
            assert outcome.bounding_box()["height"] < 2 * size_of_outcome
