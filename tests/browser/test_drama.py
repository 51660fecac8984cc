"""The fall and the win, frame by frame."""

import pytest
from playwright.sync_api import expect

from ..support.tab import LONG, PHONE, centre, phone

FRAME = """([time, paneSelector, wordsSelector]) => {
    for (const animation of window.stopped) animation.currentTime = time;
    const pane = document.querySelector(paneSelector);
    const figure = document.querySelector(".figure svg");
    const feet = figure.getBoundingClientRect();
    const cell = pane.getBoundingClientRect();
    const x = (feet.left + feet.right) / 2;
    const isOver = cell.left < x && x < cell.right && cell.top < feet.bottom;
    const isSeen = getComputedStyle(figure).visibility === "visible";
    return [
        !isSeen ? "gone" : x < cell.left ? "before" : x > cell.right ? "past"
            : isOver && feet.bottom < cell.bottom - cell.height / 2 ? "on it" : "below",
        getComputedStyle(pane).color === "rgba(0, 0, 0, 0)" ? "untried" : "marked",
        getComputedStyle(document.querySelector(wordsSelector)).opacity > 0 ? "words" : "no words",
    ];
}"""


def frames(tab, times, pane, words):
    """Play the page's animations again, and say what is seen at each time."""
    tab.page.evaluate("""() => {
        const main = document.querySelector("main");
        main.replaceWith(main);
        window.stopped = document.getAnimations();
        for (const animation of stopped) animation.pause();
    }""")
    return [tab.page.evaluate(FRAME, [time, pane, words]) for time in times]


def test_the_figure_lands_then_the_pane_breaks_then_it_falls_and_the_words_follow(open_tab):
    tab = open_tab(**PHONE)
    tab.start("UDD")
    tab.press("UU")
    assert frames(tab, [0, 250, 550, 1000], "[data-mark=X]", "#question") == [
        ["before", "untried", "no words"],
        ["on it", "untried", "no words"],
        ["below", "marked", "no words"],
        ["gone", "marked", "words"],
    ]


def test_the_last_pane_lights_before_the_figure_walks_off(open_tab):
    tab = open_tab(**PHONE)
    tab.start("UDD")
    tab.press("UDD")
    assert frames(tab, [0, 250, 450, 1000], "[data-mark=O]:last-child", ".receipt") == [
        ["before", "untried", "no words"],
        ["on it", "untried", "no words"],
        ["on it", "marked", "no words"],
        ["past", "marked", "words"],
    ]


def test_reduced_motion_shows_the_end_of_a_fall(open_tab):
    tab = open_tab(reduced_motion="reduce", **PHONE)
    tab.start("UDD")
    tab.press("UU")
    assert frames(tab, [0], "[data-mark=X]", "#question") == [["gone", "marked", "words"]]


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (667, 320), (1280, 720)], ids=str)
def test_the_bridge_keeps_its_width_and_place_to_the_result(open_tab, size):
    tab = open_tab(locale="en-GB", **phone(*size))
    for bridge, last in ("UDD", "D"), (LONG, "DQ"):
        tab.start(bridge)
        first = tab.page.locator("#bridge").bounding_box()
        tab.type(bridge[:-1])
        tab.expect_path(bridge[:-1], len(bridge))
        for letter in last:
            tab.press(letter)
            assert tab.page.locator("#bridge").bounding_box() == first


@pytest.mark.parametrize(("rule", "place"), [("restart", ".bank"), ("checkpoint", "[data-mark=O]")])
def test_while_a_retry_is_on_its_way_the_figure_stands_where_it_starts(open_tab, rule, place):
    tab = open_tab(**PHONE)
    tab.start("UDD", rule)
    tab.press("UU")
    tab.slow_down(3000)
    tab.touch(*centre(tab.button("R")))
    expect(tab.page.locator("#moves")).to_be_visible()
    expect(tab.page.locator(f"{place} .figure svg")).to_be_visible(timeout=500)
