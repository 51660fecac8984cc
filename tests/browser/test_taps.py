"""Every tap that was meant lands, and no other."""

import pytest
from playwright.sync_api import expect

from ..support.hands import Fingers
from ..support.strategies import OTHER
from ..support.tab import PHONE, centre, phone
from ..support.world import world


@pytest.fixture
def tab(open_tab):
    return open_tab(**PHONE)


@pytest.mark.parametrize("length", [4, 10, 20])
def test_a_tap_anywhere_along_a_row_plays_its_side(tab, length):
    tab.start("UDDU".ljust(length, "U"))
    scene = tab.page.locator("#scene").bounding_box()
    for pane in tab.pane("U", 1), tab.pane("D", 1):
        assert pane.evaluate("td => getComputedStyle(td, '::after').content") == '"?"'
    for side, across in zip("UDDU", [0.02, 0.98, 0.5, 0.25], strict=True):
        tab.touch(scene["x"] + across * scene["width"], centre(tab.pane(side, 1))[1])
    tab.expect_path("UDDU", length)


def test_a_tap_on_the_sky_or_on_a_bridge_that_has_broken_plays_nothing(tab):
    tab.start("UUU")
    tab.touch(*centre(tab.page.locator("#kind")))
    tab.press("D")
    for side in "UD":
        tab.touch(*centre(tab.pane(side, 2)))
    tab.expect_posts(1)


def move_fingers(tab, spots, script):
    """In the script, a capital letter puts that finger down, and a small one lifts it."""
    fingers, down = Fingers(tab), {}
    for letter in script:
        if letter == ".":
            tab.page.clock.run_for(350)
        elif letter.isupper():
            down[letter] = fingers.land(*spots[letter])
        else:
            fingers.lift(down.pop(letter.upper()))


@pytest.mark.parametrize(
    ("target", "script", "played"),
    [("rows", "SUuDdUus", "UDU"), ("buttons", "D..UuUu.d", "UU"), ("rows", "DUu..dUu", "UU")],
    ids=["finger on the sky", "resting on Down", "just resting"],
)
def test_a_resting_finger_plays_nothing_and_stops_nothing(tab, target, script, played):
    tab.stop_the_clock()
    tab.start(played + "UUU")
    spots = {
        side: centre(tab.button(side) if target == "buttons" else tab.pane(side, 2))
        for side in "UD"
    }
    move_fingers(tab, spots | {"S": centre(tab.page.locator("#kind"))}, script)
    tab.page.wait_for_timeout(300)  # long enough for a step that should not come
    tab.expect_path(played, len(played) + 3)


def test_a_palm_that_creeps_drops_no_press(tab):
    tab.stop_the_clock()
    tab.start("U" * 12)
    fingers = Fingers(tab)
    x, y = centre(tab.page.locator("#kind"))
    palm = fingers.land(x - 60, y)
    for _ in range(10):
        thumb = fingers.land(*centre(tab.button("U")))
        fingers.slide(palm, 5, 0)
        fingers.lift(thumb)
    fingers.lift(palm)
    tab.expect_path("U" * 10, 12)


def test_retry_takes_a_press_while_a_finger_rests(tab):
    tab.start("UUU")
    tab.press("D")
    spots = {"R": centre(tab.button("R")), "S": centre(tab.page.locator("#kind"))}
    move_fingers(tab, spots, "SRrs")
    expect(tab.page.locator("[data-stat=attempts]")).to_have_text("2")


def test_a_thumb_plays_though_an_answer_has_removed_the_words_that_it_landed_on(tab):
    tab.stop_the_clock()
    tab.start("UUU", played="D")
    fingers = Fingers(tab)
    retry = fingers.land(*centre(tab.button("R")))
    words = tab.page.locator("#hint p").first.bounding_box()
    up = fingers.land(words["x"] + words["width"] / 2, words["y"] + 2)
    fingers.lift(retry)
    expect(tab.page.locator("#hint p")).to_have_count(0)
    fingers.lift(up)
    tab.expect_path("U", 3)


@pytest.mark.parametrize("size", [(320, 454), (390, 664), (568, 320)], ids=str)
@pytest.mark.parametrize("side", "UD")
def test_a_touch_up_to_12_px_off_the_glass_means_that_row(open_tab, side, size):
    tab = open_tab(**phone(*size))
    tab.start(side * 20)
    for step, (across, down) in enumerate([(1, 0), (-1, 0), (0, 1), (0, -1)], 1):
        pane = tab.pane(side, step)
        width, height = pane.evaluate("""(td) => ["width", "height"].map(
            (name) => parseFloat(getComputedStyle(td, "::before")[name]))""")
        x, y = centre(pane)
        tab.touch(x + across * (width / 2 + 12), y + down * (height / 2 + 12))
        tab.expect_path(side * step, 20)


def test_a_press_that_spans_an_answer_lands(open_tab):
    tab = open_tab()
    tab.start("UUUUU")
    for count, control in (1, tab.button("U")), (3, tab.pane("U", 4)):
        tab.page.mouse.move(*centre(control))
        tab.page.mouse.down()
        tab.type("U")
        tab.expect_path("U" * count, 5)
        tab.page.mouse.up()
        tab.expect_path("U" * (count + 1), 5)


@pytest.mark.parametrize("first_to_lift", [0, -1])
def test_a_scroll_or_a_pinch_on_the_bridge_is_no_move(tab, first_to_lift):
    tab.stop_the_clock()
    tab.start("UUU")
    x, y = centre(tab.pane("U", 2))
    fingers = Fingers(tab)
    # Each gesture gives every finger's move in one frame. The last two are made on a zoomed page.
    scrolls = [(0, -12)], [(12, 0)], [(0, -12), (0, -12)]
    pinches = [(0, 0), (-12, 0)], [(0, 0), (24, 0)], [(-12, 0), (12, 0)]
    for gesture in *scrolls, *pinches, [(12, 0), (12, 0)]:
        down = [fingers.land(x + 60 * number, y) for number in range(len(gesture))]
        for _ in range(4):
            for finger, move in zip(down, gesture, strict=True):
                fingers.slide(finger, *move)
        while down:
            fingers.lift(down.pop(first_to_lift))
    tab.expect_posts(0)
    assert tab.page.evaluate("() => visualViewport.scale") > 1


def test_on_a_slow_link_a_quick_first_move_after_retry_lands(tab):
    tab.start("UUUU")
    up = centre(tab.button("U"))
    tab.click("D")
    tab.slow_down(400)
    for place in centre(tab.button("R")), up, up, up:
        tab.page.touchscreen.tap(*place)
        tab.page.wait_for_timeout(150)
    tab.expect_path("UUU", 4)


@pytest.mark.parametrize("letter", "RQ")
def test_retry_and_quit_show_at_once_that_they_were_pressed(tab, letter):
    tab.start("UUU")
    tab.click("D")
    tab.slow_down(3000)
    tab.button(letter).tap()
    assert tab.page.is_visible("#moves" if letter == "R" else "[value=Q][aria-pressed=true]")


@pytest.mark.parametrize("how", ["key", "click"])
def test_quitting_a_daily_takes_a_second_press(tab, how):
    tab.page.goto("/new")
    tab.follow("#daily button")
    while not tab.button("Q").count():
        tab.click("U")
    expect(tab.page.locator("#cost")).to_be_hidden()
    heard, posts = tab.listen(), len(tab.posts)
    if how == "key":
        tab.type("Q")
    else:
        tab.button("Q").dblclick()
    assert "실패로 기록" in heard()[0]
    expect(tab.button("Q")).to_contain_text("정말 종료")
    expect(tab.page.locator("#cost")).to_be_visible()
    tab.expect_posts(posts)
    tab.type("Q") if how == "key" else tab.button("Q").click()
    expect(tab.page.locator("#result")).to_contain_text("실패")


def test_without_a_script_every_fall_says_what_quitting_a_daily_costs(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.page.goto("/new")
    tab.follow("#daily button")
    tab.click(OTHER[world.todays_bridge[0]])
    expect(tab.page.locator("#cost")).to_be_visible()
