"""The result's picture and text map."""

import pytest
from playwright.sync_api import expect

from ..support.tab import phone

SIZES = [(320, 568), (390, 664), (667, 320), (1280, 720)]
# Each decoration is a pseudo-element, so its box is worked out from its parent's.
LOWEST_EDGES = """() => [[".won", "::before"], [".won", "::after"], [".goal", "::after"]].map(
    ([selector, pseudo]) => {
        const parent = document.querySelector(selector);
        const { top, height } = getComputedStyle(parent, pseudo);
        return parent.getBoundingClientRect().top + parseFloat(top) + parseFloat(height);
    })"""


def won(open_tab, length, size, font=None):
    tab = open_tab(reduced_motion="reduce", **phone(*size))
    if font:
        tab.devtools.send("Page.setFontFamilies", {"fontFamilies": {"fixed": font}})
    tab.start("U" * length)
    tab.type("U" * length)
    tab.page.wait_for_selector("#result")
    return tab.page


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_fireworks_and_the_flag_end_above_the_numbers_and_the_marks(open_tab, size):
    page = won(open_tab, 10, size)
    top_of_numbers = page.locator("#bridge thead").bounding_box()["y"]
    assert max(page.evaluate(LOWEST_EDGES)) <= top_of_numbers


@pytest.mark.parametrize("font", [None, "Noto Sans CJK KR"], ids=["monospace", "proportional"])
@pytest.mark.parametrize(
    ("length", "size", "lines"), [(10, (390, 664), 1), (20, (390, 664), 2), (20, (1280, 720), 1)]
)
def test_the_text_maps_rows_stay_in_step_and_wrap_to_the_left(open_tab, font, length, size, lines):
    page = won(open_tab, length, size, font)
    upper, lower = (
        [cell.bounding_box() for cell in row.locator("span").all()]
        for row in page.locator("pre > span").all()
    )
    assert [cell["x"] for cell in upper] == [cell["x"] for cell in lower]
    assert len({round(cell["width"], 1) for cell in upper + lower}) == 1
    starts = {cell["y"]: cell["x"] for cell in reversed(upper)}
    assert list(starts.values()) == [page.locator("h1").bounding_box()["x"]] * lines


def test_enter_plays_again_once_the_fingers_have_stopped(tab):
    tab.start("UUU")
    tab.page.get_by_text("직접 입력").click()
    tab.page.keyboard.type("U\nU\nU\nU\nU\n", delay=90)
    expect(tab.page.locator(".receipt")).to_be_visible()
    tab.expect_posts(3)
    tab.pause()
    with tab.page.expect_navigation():
        tab.page.keyboard.press("Enter")
    tab.expect_path("", 3)
