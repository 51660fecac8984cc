"""The result's picture and text map."""

import pytest

from ..support.tab import phone

SIZES = [(320, 568), (390, 664), (667, 320), (1280, 720)]
# Each decoration is a pseudo-element, so its box is worked out from its parent's.
LOWEST_EDGES = """() => [[".won", "::before"], [".won", "::after"], [".goal", "::after"]].map(
    ([selector, pseudo]) => {
        const parent = document.querySelector(selector);
        const { top, height } = getComputedStyle(parent, pseudo);
        return parent.getBoundingClientRect().top + parseFloat(top) + parseFloat(height);
    })"""


def won(open_tab, length, size):
    tab = open_tab(reduced_motion="reduce", **phone(*size))
    tab.start("U" * length)
    tab.type("U" * length)
    tab.page.wait_for_selector("#result")
    return tab.page


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_fireworks_and_the_flag_end_above_the_numbers_and_the_marks(open_tab, size):
    page = won(open_tab, 10, size)
    top_of_numbers = page.locator("#bridge thead").bounding_box()["y"]
    assert max(page.evaluate(LOWEST_EDGES)) <= top_of_numbers


@pytest.mark.parametrize(
    ("length", "size"), [(12, (390, 664)), (20, (390, 664)), (20, (1280, 720))]
)
def test_the_text_map_is_centred_and_does_not_wrap_where_it_fits(open_tab, length, size):
    page = won(open_tab, length, size)
    cells = [cell.bounding_box() for cell in page.locator("pre > :first-child span").all()]
    room = page.locator("pre").bounding_box()
    assert len({cell["y"] for cell in cells}) == 1
    left = cells[0]["x"] - room["x"]
    right = room["x"] + room["width"] - cells[-1]["x"] - cells[-1]["width"]
    assert left == pytest.approx(right, abs=2)
