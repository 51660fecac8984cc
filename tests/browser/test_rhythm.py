"""A near miss plays the side that was meant, and a stray tap has nothing to hit."""

import time
from itertools import product

import pytest
from playwright.sync_api import expect

from ..support.strategies import OTHER, entry
from ..support.tab import PHONE, centre, phone
from ..support.visitor import link_from
from ..support.world import world

SIZES = [(320, 454), (360, 640), (390, 664), (568, 320), (844, 390)]
# This gives the top and the bottom of every control that stands in a box's columns.
CONTROLS_OVER = """({ x, width }) =>
    [...document.querySelectorAll("a, button, input, label, summary")]
    .filter((control) => control.checkVisibility())
    .map((control) => control.getBoundingClientRect())
    .filter(({ left, right }) => right > x - 16 && left < x + width + 16)
    .map(({ top, bottom }) => [top, bottom])"""


def around(box):
    """Points that are 12 px outside a box: at its corners and the middles of its sides."""
    across = box["x"] - 12, box["x"] + box["width"] / 2, box["x"] + box["width"] + 12
    down = box["y"] - 12, box["y"] + box["height"] / 2, box["y"] + box["height"] + 12
    return [point for point in product(across, down) if point != (across[1], down[1])]


def tap_in_rhythm(tab, spots, pace):
    began = time.time()
    for beat, spot in enumerate(spots):
        time.sleep(max(began + beat * pace - time.time(), 0))
        tab.touch(*spot)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_touch_12_px_outside_a_button_presses_it(open_tab, size):
    tab = open_tab(**phone(*size))
    moves = "U" * 8 + "D" * 8
    tab.start(moves + "UUU")
    for side in "UD":
        for spot in around(tab.button(side).bounding_box()):
            tab.touch(*spot)
    tab.expect_path(moves, 19)
    tab.press("D")
    retry, give_up = (around(tab.button(letter).bounding_box()) for letter in "RQ")
    tab.touch(*retry[3])
    expect(tab.page.locator("[data-stat=attempts]")).to_have_text("2")
    expect(tab.button("D")).to_be_visible()
    tab.press("D")
    tab.touch(*give_up[1])
    expect(tab.page.locator("main")).to_have_attribute("data-screen", "quit")


@pytest.mark.parametrize("has_script", [True, False], ids=["script", "no script"])
def test_no_control_stands_where_up_and_down_were(open_tab, has_script):
    locale = "en-GB" if has_script else "ko-KR"
    tab = open_tab(locale=locale, java_script_enabled=has_script, **PHONE)

    def at_every_size():
        usual = product([*SIZES, (390, 844), (1366, 680)], [100])
        for size, text in [*usual, ((320, 568), 200), ((568, 320), 200)]:
            tab.resize(*size, text)
            yield size, text

    def end_with(letters):
        # A notice goes away with the next answer, which must not move anything into their place.
        tab.page.goto("/?notice=stale")
        places = {
            view: [tab.button(side).bounding_box() for side in "UD"] for view in at_every_size()
        }
        for letter in letters:
            tab.press(letter)
            for view in at_every_size():
                for box in places[view]:
                    for top, bottom in tab.page.evaluate(CONTROLS_OVER, box):
                        assert bottom <= box["y"] - 32 or top >= box["y"] + box["height"] + 32, view

    tab.start("UUU")
    end_with("DQ")
    tab.start("UUU", played="UU")
    end_with("U")
    tab.page.goto(link_from(entry(1), entry(2), bridge=world.today))
    tab.page.locator("#accepting button").press("Enter")
    tab.press("UD")
    end_with("D")


@pytest.mark.parametrize(
    ("pace", "size", "has_script"), [(0.15, (390, 664), True), (0.5, (844, 390), False)], ids=str
)
def test_tapping_on_after_a_fall_or_a_win_does_nothing(open_tab, pace, size, has_script):
    tab = open_tab(java_script_enabled=has_script, reduced_motion="no-preference", **phone(*size))
    tab.start("UUU", "checkpoint", played="UU")
    boxes = {side: tab.button(side).bounding_box() for side in "UD"}
    # The last of these is a near miss, on the side of the second place.
    edges = [spot for box in boxes.values() for spot in around(box)[2::5]]
    for side, screen in ("D", "fallen"), ("U", "won"):
        spots = [centre(tab.button(side))] * int(2 / pace)
        tap_in_rhythm(tab, spots, pace)
        expect(tab.page.locator("main")).to_have_attribute("data-screen", screen)
        tab.posts.clear()
        tap_in_rhythm(tab, edges, 0.15)
        tab.expect_posts(0)
        expect(tab.page.locator("main")).to_have_attribute("data-screen", screen)
        if screen == "fallen":
            expect(tab.page.locator("[data-stat=attempts]")).to_have_text("1")
            tab.press("R")


def stop_the_date(tab):
    """Return a function that taps at a chosen time, so that no test races the guard's clock."""

    def tap_at(ms, spot):
        tab.page.clock.set_fixed_time(1_900_000_000 + ms / 1000)
        # A stamp that is never late leaves the date to decide.
        tab.touch(*spot, at=time.time() + 60)

    tab.page.clock.set_fixed_time(1_800_000_000)
    return tap_at


@pytest.mark.parametrize("pace", [150, 480])
def test_a_run_of_taps_on_quit_only_asks(open_tab, pace):
    tab = open_tab(**PHONE)
    tap_at = stop_the_date(tab)
    tab.page.goto("/daily")
    tab.follow("#daily button")
    tab.press(OTHER[world.todays_bridge[0]])
    give_up = centre(tab.button("Q"))
    for beat in range(5):
        tap_at(beat * pace, give_up)
    tab.expect_posts(2)
    expect(tab.button("Q")).to_contain_text("정말 종료")
    tap_at(4 * pace + 520, give_up)
    expect(tab.page.locator("main")).to_have_attribute("data-screen", "quit")
    # This one would otherwise copy the result.
    tap_at(5 * pace + 520, give_up)
    tab.expect_posts(3)
    expect(tab.page.locator("html.shows-preview")).to_have_count(0)


def where_start_becomes_down(tab):
    tab.start("UUUUU")
    down = tab.button("D").bounding_box()
    tab.page.goto("/new")
    start = tab.page.locator("form .primary").bounding_box()
    x, y = start["x"] + 20, start["y"] + start["height"] - 4
    assert down["y"] - 16 < y < down["y"] + down["height"] + 16
    return x, y


@pytest.mark.parametrize(
    ("gap", "distance", "is_played"),
    [(150, 0, False), (480, 20, False), (520, 0, True), (150, 44, True), (-60_000, 0, True)],
)
def test_on_the_next_page_a_tap_is_ignored_only_if_it_is_both_soon_and_near(
    open_tab, gap, distance, is_played
):
    tab = open_tab(**PHONE)
    tap_at = stop_the_date(tab)
    x, y = where_start_becomes_down(tab)
    with tab.page.expect_navigation():
        tap_at(0, (x, y))
    tap_at(gap, (x - distance, y))
    tab.expect_posts(1 + is_played)


# By WebKit's source, this is what a tap reports on iOS.
AS_ON_IOS = """Object.defineProperties(MouseEvent.prototype, {
    screenX: { get() { return this.pageX; } },
    screenY: { get() { return this.pageY; } },
});"""


def test_on_ios_a_double_tap_on_a_scrolled_start_plays_no_step(open_tab):
    tab = open_tab(**phone(667, 331))
    tab.page.add_init_script(AS_ON_IOS)
    tap_at = stop_the_date(tab)
    tab.start("UUUUU")
    _, down_y = centre(tab.button("D"))
    tab.page.goto("/new")
    start = tab.page.locator("form .primary")
    tab.page.evaluate("(y) => scrollTo(0, y)", centre(start)[1] - down_y)
    assert tab.page.evaluate("() => scrollY") > 32
    spot = centre(start)
    with tab.page.expect_navigation():
        tap_at(0, spot)
    tap_at(150, spot)
    tab.expect_posts(1)
    tap_at(1000, spot)
    tab.expect_posts(2)


@pytest.mark.parametrize("count", [1, 2])
def test_on_the_next_page_a_click_is_ignored_only_as_the_second_of_a_double_click(open_tab, count):
    tab = open_tab(viewport=PHONE["viewport"])
    spot = where_start_becomes_down(tab)
    with tab.page.expect_navigation():
        tab.page.mouse.click(*spot)
    tab.page.mouse.down(click_count=count)
    tab.page.mouse.up(click_count=count)
    tab.expect_posts(2 if count == 1 else 1)


def test_a_double_click_on_up_is_two_steps(tab):
    tab.start("UUU")
    tab.button("U").dblclick()
    tab.expect_path("UU", 3)


@pytest.mark.parametrize("skew", [-3600, 3600])
def test_a_skewed_clock_swallows_no_tap(open_tab, skew):
    tab = open_tab(**PHONE)
    spot = where_start_becomes_down(tab)
    with tab.page.expect_navigation():
        tab.touch(*spot, at=time.time() + skew)
    tab.page.wait_for_timeout(600)  # The player looks at the new page.
    tab.touch(*spot, at=time.time() + skew)
    tab.expect_grid(".....", "X....")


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
