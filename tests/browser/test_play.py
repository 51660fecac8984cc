"""Whole games, the script's queue, and what happens when the network fails."""

import pytest
from playwright.sync_api import expect

LONG = "UDDUDUUDUDDDUDUUDUDU"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("has_script", [True, False])
@pytest.mark.parametrize(("letters", "outcome"), [("UURUDD", "성공"), ("UUQ", "실패")])
def test_a_whole_game(open_tab, has_script, letters, outcome):
    tab = open_tab(java_script_enabled=has_script)
    tab.start("UDD")
    tab.click(letters)
    expect(tab.page.locator("#result")).to_contain_text(f"게임 성공 여부: {outcome}")
    tab.follow("#result .button")
    tab.follow("[name=preset][value='5']")
    tab.expect_grid(".....", ".....")


def test_the_browser_shows_the_servers_message_on_the_field(tab):
    tab.expects_failed_requests = True
    tab.page.goto("/")
    tab.follow("form .primary")
    expect(tab.page.get_by_role("alert")).to_contain_text("[ERROR] 아무것도")
    expect(tab.page.locator("#length")).to_be_focused()


def test_a_move_is_one_request_with_no_reload_and_no_history(tab):
    tab.start("UDD")
    tab.page.wait_for_load_state("networkidle")  # the icon is fetched after the load event
    entries = tab.page.evaluate("() => window.entries = history.length")
    requests = []
    tab.page.on("request", lambda request: requests.append(request.resource_type))
    tab.click("UURUDD")
    assert requests == ["fetch"] * 6
    assert tab.page.evaluate("() => [window.entries, history.length]") == [entries, entries]


def test_19_quick_keys_on_a_slow_link_all_land(tab):
    tab.start(LONG)
    tab.slow_down(100)
    tab.type(LONG[:19], delay=40)
    tab.expect_grid("O..O.OO.O...O.OO.O..", ".OO.O..O.OOO.O..O.O.")
    tab.expect_posts(19)


def test_quick_taps_all_land_and_do_not_zoom(open_tab):
    tab = open_tab(**PHONE)
    tab.start(LONG)
    tab.slow_down(100)
    places = {letter: centre(tab.button(letter)) for letter in "UD"}
    for letter in LONG[:6]:
        tab.page.touchscreen.tap(*places[letter])
    tab.expect_grid("O..O.O" + "." * 14, ".OO.O." + "." * 14)
    assert tab.page.evaluate("() => visualViewport.scale") == 1
    expect(tab.button("U")).to_have_css("touch-action", "manipulation")


def test_a_press_that_spans_a_swap_lands(tab):
    tab.start("UUUU")
    tab.page.mouse.move(*centre(tab.button("U")))
    tab.page.mouse.down()
    tab.type("U")
    tab.expect_grid("O...", "....")
    tab.page.mouse.up()
    tab.expect_grid("OO..", "....")


def test_whatever_was_queued_behind_a_fall_is_dropped(tab):
    tab.start("UDDU")
    tab.slow_down(500)
    tab.type("UUDRUQ")
    tab.expect_grid("OX..", "....")
    tab.expect_posts(2)
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_moves_typed_behind_a_retry_are_played(tab):
    tab.start("UDDU")
    tab.click("D")
    tab.slow_down(300)
    tab.type("RRUD")
    tab.expect_grid("O...", ".O..")
    expect(tab.page.locator(".progress")).to_contain_text("2번째 시도")


@pytest.mark.parametrize("has_script", [True, False])
def test_a_double_tap_on_the_fatal_move_does_not_answer_the_next_question(open_tab, has_script):
    tab = open_tab(java_script_enabled=has_script, **PHONE)
    for bridge, letter, grid in ("DDD", "U", ("X..", "...")), ("UUU", "D", ("...", "X..")):
        tab.start(bridge)
        place = centre(tab.button(letter))
        tab.page.touchscreen.tap(*place)
        tab.expect_grid(*grid)
        tab.page.touchscreen.tap(*place)
        tab.expect_posts(1)


@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(status=502, body="Bad Gateway")],
    ids=["dropped", "502"],
)
def test_a_failed_request_says_so_and_loses_nothing(tab, fail):
    tab.expects_failed_requests = True
    tab.start("UDDU")
    tab.click("U")
    tab.page.route("**/", fail, times=1)
    tab.type("D")
    expect(tab.page.get_by_role("alert")).to_contain_text("서버가 응답하지 않습니다")
    tab.expect_posts(2)
    tab.type("D")
    tab.expect_grid("O...", ".O..")
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_a_request_that_hangs_times_out_and_takes_its_queue_with_it(tab):
    tab.page.clock.install()
    tab.start("UUU")
    held = []
    tab.page.route("**/", lambda route: held.append(route))
    tab.type("UU")
    tab.page.clock.fast_forward(9000)
    expect(tab.page.get_by_role("alert")).to_be_visible()
    tab.expect_posts(1)
    held[0].abort()


def test_a_move_whose_answer_was_lost_is_not_played_twice(tab):
    def lose_the_answer(route):
        route.fetch()  # this stores the new cookie
        route.abort()

    tab.expects_failed_requests = True
    tab.start("UUUU")
    tab.page.route("**/", lose_the_answer, times=1)
    tab.type("U")
    expect(tab.page.get_by_role("alert")).to_be_visible()
    tab.slow_down(300)
    tab.type("UU")
    expect(tab.page.get_by_role("status")).to_contain_text("지난 화면")
    tab.expect_posts(2)
    tab.expect_grid("O...", "....")


def test_a_cookie_cleared_mid_game_is_explained(tab):
    tab.expects_failed_requests = True
    tab.start("UUU")
    tab.page.context.clear_cookies()
    tab.type("U")
    expect(tab.page.locator("h1")).to_have_text("쿠키가 필요합니다")


def test_a_language_chosen_in_another_tab_arrives_whole(tab):
    tab.start("UUU")
    tab.page.context.new_page().goto("/language/en")
    tab.click("U")
    expect(tab.page.locator("html")).to_have_attribute("lang", "en")
    expect(tab.page.locator("body")).not_to_contain_text("위")
    expect(tab.page.locator("header")).to_contain_text("Records")


@pytest.mark.parametrize("has_script", [True, False])
def test_back_shows_the_current_game(open_tab, has_script):
    tab = open_tab(java_script_enabled=has_script)
    tab.start("UDD")
    tab.click("U")
    tab.follow("nav a[href='/records']")
    tab.follow("main a[href='/']")
    tab.click("U")
    with tab.page.expect_navigation(wait_until="commit"):
        tab.page.evaluate("steps => history.go(steps)", -2 if has_script else -3)
    tab.expect_grid("OX.", "...")
    tab.expect_posts(2)


def test_a_page_restored_from_the_cache_reloads(tab):
    tab.start("UDD")
    # Whether Chromium keeps a no-store page is its own choice, so send the event of a restore.
    with tab.page.expect_navigation():
        tab.page.evaluate(
            "() => { dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true })); }"
        )
    assert tab.page.evaluate("() => performance.getEntriesByType('navigation')[0].type") == "reload"
