"""Every tap that was meant lands, and no other."""

import pytest
from playwright.sync_api import expect

from ..support.tab import LONG, PHONE, centre

# Whatever the layout, put the next screen's main control under the finger.
COVER = """() => {
    const { style } = document.querySelector("#controls button[name], #again button");
    Object.assign(style, { position: "fixed", inset: 0, zIndex: 9 });
}"""


@pytest.fixture
def tab(open_tab):
    return open_tab(**PHONE)


def row(tab, side):
    return tab.page.locator(f"#bridge [data-side={side}]")


@pytest.mark.parametrize("target", ["buttons", "rows"])
def test_quick_taps_all_land_and_do_not_zoom(tab, target):
    tab.start(LONG)
    tab.slow_down(100)
    places = {s: centre(tab.button(s) if target == "buttons" else row(tab, s)) for s in "UD"}
    for letter in LONG[:12]:
        tab.page.touchscreen.tap(*places[letter])
    tab.expect_path(LONG[:12], 20)
    assert tab.page.evaluate("() => visualViewport.scale") == 1


def test_a_press_that_spans_an_answer_lands(open_tab):
    tab = open_tab()
    tab.start("UUUUU")
    for count, control in (1, tab.button("U")), (3, row(tab, "U")):
        tab.page.mouse.move(*centre(control))
        tab.page.mouse.down()
        tab.type("U")
        tab.expect_path("U" * count, 5)
        tab.page.mouse.up()
        tab.expect_path("U" * (count + 1), 5)


def test_a_drag_or_a_pinch_on_the_bridge_is_no_move(tab):
    tab.start("UUU")
    devtools = tab.page.context.new_cdp_session(tab.page)
    x, y = centre(row(tab, "U"))
    for fingers in [(0, -8)], [(-6, 0), (6, 0)]:
        for frame in range(1, 9):
            points = [{"x": x + dx * frame, "y": y + dy * frame} for dx, dy in fingers]
            kind = "touchMove" if frame > 1 else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.expect_posts(0)


@pytest.mark.parametrize("latency", [0, 400])
def test_a_quick_first_move_after_retry_lands(tab, latency):
    tab.start("UUUU")
    up = centre(tab.button("U"))
    tab.click("D")
    tab.slow_down(latency)
    for place in centre(tab.button("R")), up, up, up:
        tab.page.touchscreen.tap(*place)
        tab.page.wait_for_timeout(150)
    tab.expect_path("UUU", 4)


@pytest.mark.parametrize(
    ("before", "control", "screen"),
    [
        (None, "[name=preset][value='3']", "crossing"),
        (None, "#daily button", "crossing"),
        ("", "button[value=D]", "fallen"),
        ("UU", "button[value=U]", "won"),
        ("D", "button[value=Q]", "quit"),
        ("D", "button[value=R]", "crossing"),
        ("UUU", "#again button", "crossing"),
    ],
)
def test_a_second_tap_never_acts_on_a_new_screen(tab, before, control, screen):
    if before is None:
        tab.page.goto("/new")
    else:
        tab.start("UUU")
        tab.click(before)
    tab.page.locator(control).scroll_into_view_if_needed()
    x, y = centre(tab.page.locator(control))
    tab.pause()
    devtools, began = tab.page.context.new_cdp_session(tab.page), tab.page.evaluate("Date.now()")

    def tap(after_ms):
        # Stamped, so that the gap is the same however busy this machine is.
        for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
            event = {"type": kind, "touchPoints": points, "timestamp": (began + after_ms) / 1000}
            devtools.send("Input.dispatchTouchEvent", event)

    tab.posts.clear()
    tap(0)
    tab.page.wait_for_selector(f"main[data-screen={screen}]")
    tab.page.wait_for_load_state("networkidle")
    tab.page.evaluate(COVER)
    tap(250)
    tab.expect_posts(1)
    tab.pause()
    tab.page.touchscreen.tap(x, y)
    tab.expect_posts(2)


def test_without_a_script_a_double_tap_on_the_fatal_move_hits_no_button(open_tab):
    tab = open_tab(java_script_enabled=False, **PHONE)
    for bridge, letter, grid in ("DDD", "U", ("X..", "...")), ("UUU", "D", ("...", "X..")):
        tab.start(bridge)
        place = centre(tab.button(letter))
        tab.page.touchscreen.tap(*place)
        tab.expect_grid(*grid)
        tab.page.touchscreen.tap(*place)
        tab.expect_posts(1)


@pytest.mark.parametrize("how", ["key", "tap"])
def test_quitting_a_daily_takes_a_second_press(tab, set_time, how):
    tab.page.goto("/new")
    tab.follow("#daily button")
    tab.pause()
    while not tab.button("Q").count():
        tab.click("U")
    if how == "key":
        tab.type("Q")
    else:
        tab.button("Q").dblclick()
    expect(tab.button("Q")).to_contain_text("한 번 더")
    tab.pause()
    expect(tab.page.locator("#result")).to_have_count(0)
    tab.type("Q") if how == "key" else tab.button("Q").tap()
    expect(tab.page.locator("#result")).to_contain_text("실패")
