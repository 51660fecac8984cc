"""A new step, the fall and the win, frame by frame."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

from ..support.tab import LONG, PHONE, centre

# In every frame, this notes where the figure is, the marks, and all the words that can be read.
FILM = """() => {
    window.film = [];
    function shoot() {
        const figure = document.querySelector(".figure svg");
        const feet = figure.getBoundingClientRect();
        const x = (feet.left + feet.right) / 2;
        const panes = [...document.querySelectorAll("#bridge td")];
        const pane = panes.find((cell) => {
            const { left, right, top, bottom } = cell.getBoundingClientRect();
            const isOver = Math.abs(x - (left + right) / 2) < 1;
            return isOver && top < feet.bottom && feet.bottom < (top + bottom) / 2;
        });
        const isSeen = getComputedStyle(figure).visibility === "visible";
        const place = pane ? pane.parentNode.dataset.side + pane.cellIndex : "away";
        const words = document.querySelectorAll(".sky, .panel, .receipt");
        film.push({
            at: performance.now(),
            figure: isSeen ? place : "gone",
            marks: panes.map((cell) => cell.dataset.mark || ".").join(""),
            words: document.title + [...words].map((part) => part.innerText),
        });
        requestAnimationFrame(shoot);
    }
    shoot();
}"""
PARTS_DRAWN = """(heading) => ["::before", "::after"].map(
    (part) => getComputedStyle(heading, part).content !== "none")"""


@pytest.fixture
def motion():
    return "no-preference"


def film(tab, letter, seconds=1.5):
    tab.page.wait_for_function("() => !document.getAnimations().length")
    tab.page.keyboard.press("Shift")  # The first key brings out the key hints.
    tab.page.evaluate(FILM)
    tab.type(letter)
    tab.page.wait_for_timeout(1000 * seconds)
    return tab.page.evaluate("() => film")


def in_order(values):
    return [value for value, _ in groupby(values)]


@pytest.mark.parametrize("latency", [0, 300])
@pytest.mark.parametrize(
    ("bridge", "marks", "ending"),
    [
        ("UUDD", "OO....O.", ["D3"]),
        ("UUUD", "OO....X.", ["D3", "away", "gone"]),
        ("UUD", "OO...O", ["D3", "away"]),
    ],
    ids=["safe", "fall", "win"],
)
def test_on_a_new_step_the_figure_stands_before_anything_tells_the_outcome(
    open_tab, bridge, marks, ending, latency
):
    tab = open_tab(**PHONE)
    tab.start(bridge, played="UU")
    tab.slow_down(latency)
    frames = film(tab, "D", seconds=2)
    before = [frame for frame in frames if frame["marks"] == frames[0]["marks"]]
    after = frames[len(before) :]
    assert {frame["words"] for frame in before} == {frames[0]["words"]}
    assert in_order(frame["figure"] for frame in before)[-1] == "D3"
    last_at_rest = next(frame for frame in reversed(before) if frame["figure"] == "U2")
    assert after[0]["at"] - last_at_rest["at"] >= 400
    # The new words are all there in the very frame in which the pane lights or breaks.
    assert {(frame["marks"], frame["words"]) for frame in after} == {(marks, after[-1]["words"])}
    assert after[0]["words"] != frames[0]["words"]
    assert in_order(["D3", *(frame["figure"] for frame in after)]) == ending


@pytest.mark.parametrize("why", ["known", "reduced motion"])
def test_a_step_that_is_known_or_has_no_motion_waits_for_no_timer(open_tab, why):
    tab = open_tab(reduced_motion="no-preference" if why == "known" else "reduce", **PHONE)
    tab.page.clock.install()
    tab.start("UUUUU")
    if why == "known":
        tab.press("UUUDR")
    tab.page.clock.pause_at(tab.page.evaluate("() => Date.now()") / 1000 + 5)
    tab.type("UUUU")
    tab.expect_path("UUUU", 5)


def test_presses_made_during_a_beat_are_kept_and_each_has_its_own(open_tab):
    tab = open_tab(**PHONE)
    tab.start("UDUUU")
    frames = film(tab, "UDU", seconds=2.5)
    marks = in_order(frame["marks"] for frame in frames)
    assert marks == ["..........", "O.........", "O.....O...", "O.O...O..."]


def test_reduced_motion_shows_the_end_of_a_fall(open_tab):
    tab = open_tab(reduced_motion="reduce", **PHONE)
    tab.start("UDD")
    tab.press("U")
    assert in_order(frame["figure"] for frame in film(tab, "U")) == ["U1", "gone"]


@pytest.mark.parametrize(("bridge", "last"), [("UDD", "D"), (LONG, "DQ")])
def test_the_bridge_keeps_its_width_and_place_to_the_result(open_tab, bridge, last):
    tab = open_tab(locale="en-GB", reduced_motion="reduce", **PHONE)

    def boxes():
        for size in (320, 568), (390, 664), (667, 320), (1280, 720):
            tab.resize(*size)
            yield tab.page.locator("#bridge").bounding_box()

    tab.start(bridge)
    first = list(boxes())
    tab.type(bridge[:-1])
    tab.expect_path(bridge[:-1], len(bridge))
    for letter in last:
        tab.press(letter)
        assert list(boxes()) == first


@pytest.mark.parametrize(("rule", "place"), [("restart", ".bank"), ("checkpoint", "[data-mark=O]")])
def test_a_retry_on_its_way_has_the_figure_and_the_furthest_line_ready(open_tab, rule, place):
    tab = open_tab(**PHONE)
    tab.start("UDD", rule)
    tab.press("UU")
    tab.slow_down(3000)
    tab.touch(*centre(tab.button("R")))
    expect(tab.page.locator("#moves")).to_be_visible()
    assert tab.page.evaluate("() => document.getAnimations().length") == 0
    expect(tab.page.locator(f"{place} .figure svg")).to_be_visible(timeout=500)
    assert tab.page.locator("[data-furthest]").evaluate(PARTS_DRAWN) == [True, True]


def test_the_next_panes_are_lit_only_once_the_pane_has_held(tab):
    tab.start("UDD")
    held = []
    tab.intercept(lambda route: held.append(route))
    tab.type("U")
    expect(tab.page.locator("[data-pending]")).to_have_count(1)
    expect(tab.page.locator(".next-pane")).to_have_count(0)
    tab.wait_until(lambda: held)
    held[0].continue_()
    expect(tab.page.locator("td:nth-of-type(2).next-pane")).to_have_count(2)


def test_the_furthest_line_is_drawn_only_while_it_is_ahead_of_the_player(open_tab):
    tab = open_tab(reduced_motion="reduce")
    tab.start("UUUUU")
    # A first attempt, its fall, a retry, a slip, one step short of the line, and on the line.
    steps = {"UU": False, "D": False, "R": True, "UD": True, "RUU": True, "U": False}
    for letters, is_ahead in steps.items():
        tab.press(letters)
        assert tab.page.locator("[data-furthest]").evaluate(PARTS_DRAWN) == [is_ahead] * 2, letters


def test_on_the_start_page_a_fallen_game_looks_fallen(tab):
    tab.start("UDD", played="UU")
    tab.page.goto("/new")
    expect(tab.page.locator(".figure svg")).to_be_hidden()
    shape_of_glass = "(pane) => getComputedStyle(pane, '::before').clipPath"
    assert tab.page.locator("[data-mark=X]").evaluate(shape_of_glass).startswith("polygon")


def test_on_a_laptop_the_headline_stands_clear_of_the_picture(open_tab):
    tab = open_tab(viewport={"width": 1366, "height": 680})
    tab.start("UDD")
    scene, headline = (tab.page.locator(part).bounding_box() for part in ("#scene", "h1"))
    assert headline["y"] - (scene["y"] + scene["height"]) >= 24
