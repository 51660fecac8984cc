"""A near miss plays the side that was meant, and fingers that are still going do nothing."""

import time
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

from ..support.strategies import OTHER
from ..support.tab import LONG, PHONE, centre, phone

SIZES = [(320, 454), (360, 640), (390, 664), (568, 320), (844, 390)]
BEAT = 0.33


def around(box):
    """Points that are 12 px outside a box: at its corners and the middles of its sides."""
    across = box["x"] - 12, box["x"] + box["width"] / 2, box["x"] + box["width"] + 12
    down = box["y"] - 12, box["y"] + box["height"] / 2, box["y"] + box["height"] + 12
    return [point for point in product(across, down) if point != (across[1], down[1])]


def tap_in_rhythm(tab, spots):
    """Each tap is stamped with its beat, so a busy machine does not make a pause of a delay."""
    began = time.time()
    for beat, spot in enumerate(spots):
        at = began + beat * BEAT
        time.sleep(max(at - time.time(), 0))
        tab.touch(*spot, at=at)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_touch_12_px_outside_a_button_presses_it(open_tab, size):
    tab = open_tab(reduced_motion="reduce", **phone(*size))
    moves = "U" * 8 + "D" * 8
    tab.start(moves + "UUU")
    for side in "UD":
        for spot in around(tab.button(side).bounding_box()):
            tab.touch(*spot)
    tab.expect_path(moves, 19)
    tab.press("D")
    retry, give_up = (around(tab.button(letter).bounding_box()) for letter in "RQ")
    tab.pause()
    tab.touch(*retry[-1])
    expect(tab.page.locator("[data-stat=attempts]")).to_have_text("2")
    expect(tab.button("D")).to_be_visible()
    tab.press("D")
    tab.pause()
    tab.touch(*give_up[2])
    expect(tab.page.locator("main")).to_have_attribute("data-screen", "quit")


@pytest.mark.parametrize(("seed", "size"), list(enumerate(SIZES)), ids=str)
def test_a_scattered_retrace_never_ends_the_game_or_plays_the_other_side(open_tab, seed, size):
    random, tab = Random(seed), open_tab(**phone(*size))
    page = tab.page
    tab.start(LONG)
    boxes = {side: tab.button(side).bounding_box() for side in "UD"}

    def aim(box):
        """Anywhere on a button, or up to 12 px outside it. The edges are the likeliest."""
        return [
            box[start] - 12 + random.betavariate(0.5, 0.5) * (box[side] + 24)
            for start, side in (("x", "width"), ("y", "height"))
        ]

    for attempt, known in enumerate(sorted(random.sample(range(3, 19), 2)), 1):
        meant = LONG[:known] + OTHER[LONG[known]]
        # The player does not see the fall at once, and the last taps may land anywhere.
        late = [aim(boxes[random.choice("UD")]), (random.random() * size[0], 20), aim(boxes["U"])]
        tap_in_rhythm(tab, [*(aim(boxes[side]) for side in meant), *late])
        rows = ["".join(".O"[move == side] for move in meant[:-1]) for side in "UD"]
        ends = ("X", ".") if meant[-1] == "U" else (".", "X")
        tab.expect_grid(*((row + end).ljust(20, ".") for row, end in zip(rows, ends, strict=True)))
        tab.pause()
        tab.touch(*aim(tab.button("R").bounding_box()))
        expect(page.locator("[data-stat=attempts]")).to_have_text(str(attempt + 1))
        tab.expect_path("", 20)
    tap_in_rhythm(tab, [aim(boxes[side]) for side in LONG + "DUD"])
    tab.expect_path(LONG, 20)
    expect(page.locator("#result")).to_contain_text("총 시도한 횟수: 3")
    assert all(post.url == page.url for post in tab.posts)


def test_tapping_on_at_quit_does_nothing_at_first_and_is_not_locked_out(open_tab):
    tab = open_tab(**PHONE)
    tab.start("UUU")
    tab.press("D")
    give_up = centre(tab.button("Q"))
    tab.press("R")
    tap_in_rhythm(tab, [centre(tab.button("D")), give_up, give_up, give_up])
    assert len(tab.posts) == 3
    tap_in_rhythm(tab, [give_up] * 4)
    expect(tab.page.locator("main")).to_have_attribute("data-screen", "quit")


def test_the_rhythm_does_nothing_on_the_next_page(open_tab):
    tab = open_tab(**PHONE)
    tab.start("UUU")
    tab.press("U")
    new_game = centre(tab.page.locator("a[href='/new']"))
    tab.page.goto("/new")
    one_tap_length = centre(tab.page.locator("[name=preset]").first)
    tab.page.goto("/")
    tap_in_rhythm(tab, [new_game, *[one_tap_length] * 3])
    expect(tab.page.locator("#length")).to_be_visible()
    assert len(tab.posts) == 1
    tab.pause()
    tab.touch(*one_tap_length)
    tab.expect_path("", 3)


def typing_on_a_slow_link(open_tab, bridge):
    tab = open_tab(**PHONE)
    tab.expects_failed_requests = True
    tab.start(bridge)
    tab.page.get_by_text("직접 입력").click()
    tab.slow_down(500)
    return tab


def test_letters_typed_on_past_a_refusal_are_not_played(open_tab):
    tab = typing_on_a_slow_link(open_tab, "UDDUUD")
    tab.page.keyboard.type("u\nD\nD\nU\nU\n", delay=120)
    expect(tab.page.get_by_role("alert")).to_contain_text("소문자")
    expect(tab.page.locator("#not-played")).to_be_visible()
    tab.expect_posts(1)
    tab.pause()
    tab.page.keyboard.type("U\n")
    tab.expect_path("U", 6)
    expect(tab.page.locator("#not-played")).to_be_hidden()


@pytest.mark.parametrize("delay", [0, 130], ids=["before the answer", "after it"])
def test_after_a_fall_typed_steps_are_dropped_and_a_typed_r_works(open_tab, delay):
    tab = typing_on_a_slow_link(open_tab, "UDD")
    tab.page.keyboard.type("D\nD\nD\nR\nU\n", delay=delay)
    tab.expect_path("U", 3)
    expect(tab.page.locator("[data-stat=attempts]")).to_have_text("2")
    tab.expect_posts(3)


def test_with_the_keyboard_up_a_waiting_answer_shows_beside_the_field(open_tab):
    tab = typing_on_a_slow_link(open_tab, "UDD")
    tab.page.set_viewport_size({"width": 390, "height": 300})
    tab.slow_down(1500)
    tab.page.keyboard.type("U\nD\n")
    waiting = tab.page.locator("#typed-waiting")
    expect(waiting).to_contain_text("U D")
    expect(waiting).to_be_in_viewport(ratio=0.95)
    tab.expect_path("UD", 3)
    expect(waiting).to_be_hidden()


@pytest.mark.parametrize("locale", ["ko-KR", "en-GB"])
def test_the_waiting_notice_covers_no_pane_and_moves_no_button(open_tab, locale):
    tab = open_tab(locale=locale, **phone(320, 454))
    tab.start("UDD")
    up = tab.button("U").bounding_box()
    tab.slow_down(3000)
    tab.touch(*centre(tab.button("U")))
    waiting = tab.page.locator("#waiting")
    expect(waiting).to_be_in_viewport(ratio=1)
    scene = tab.page.locator("#scene").bounding_box()
    assert waiting.bounding_box()["y"] >= scene["y"] + scene["height"]
    assert tab.button("U").bounding_box() == up
