"""Pages left open while the day turns, the game is upgraded or cookies change."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from ..support.chromium import serving
from ..support.strategies import entry
from ..support.tab import PHONE, centre, come_back_to
from ..support.tour import tour
from ..support.visitor import link_from
from ..support.world import OTHER_KEY, world


def from_older_files(route):
    route.continue_(headers=route.request.headers | {"bridge-assets": "older"})


@pytest.mark.parametrize("path", ["/", "/new", "/daily"])
def test_the_countdown_moves_and_midnight_brings_the_new_bridge(tab, set_time, path):
    set_time("2030-03-01T23:58+09:00")
    tab.page.clock.install()
    tab.play_daily()
    if path != "/":
        tab.page.goto(path)
    tab.page.clock.fast_forward("00:02")
    tab.page.clock.fast_forward("01:00")
    if path == "/daily":
        expect(tab.page.locator("#countdown")).to_contain_text("0시간 1분 (")
    set_time("2030-03-02T00:00+09:00")
    tab.page.clock.fast_forward("01:05")
    if path == "/":
        expect(tab.page.locator("#kind")).to_have_text("3월 1일 다리")
    tab.follow("form[action='/daily'] button")
    tab.press(world.todays_bridge)
    expect(tab.page.locator("#share")).to_contain_text("3월 2일")


@pytest.mark.parametrize("use", ["none", "typed", "chosen", "refused"])
def test_coming_back_brings_the_new_bridge_unless_the_form_is_in_use(tab, set_time, use):
    tab.expects_failed_requests = True
    page = tab.page
    tab.play_daily()
    page.goto("/new")
    if use in ("chosen", "refused"):
        page.check("[value=checkpoint]")
    if use in ("typed", "refused"):
        page.fill("#length", "25")
    if use == "refused":
        tab.follow("#length + button")
    set_time("2030-03-02T08:00+09:00")
    come_back_to(page)
    if use == "none":
        expect(page.locator("#daily button")).to_be_visible()
        return
    page.wait_for_timeout(300)  # long enough for a refresh that should not come
    expect(page.locator("#daily button")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(int(use == "refused"))
    assert page.is_checked("[value=checkpoint]") == (use != "typed")
    assert page.input_value("#length") == ("10" if use == "chosen" else "25")


def test_a_page_from_before_an_upgrade_plays_its_move_and_reloads(tab):
    tab.start("UDDU")
    tab.intercept(from_older_files, times=1)
    with tab.page.expect_navigation():
        tab.type("U")
    expect(tab.page.get_by_role("status")).to_contain_text("업데이트")
    tab.type("UU")
    tab.follow("#resume")
    tab.type("D")
    tab.expect_path("UD", 4)


def test_under_a_wrong_key_no_run_of_taps_erases_anything(open_tab):
    tab = open_tab(**PHONE)
    tab.expects_failed_requests = True
    tab.start("UDD")
    cookies = tab.page.context.cookies()
    spots = [centre(tab.button(side)) for side in "UDUD"]
    with serving(world.app(SECRET_KEY=OTHER_KEY)) as other:
        tab.intercept(lambda route: route.continue_(url=other), times=1)
        tab.type("U")
        expect(tab.page.locator("#unreadable")).to_be_visible()
        tab.page.goto(other)
        one_tap_length = tab.page.locator("[name=preset]").first
        one_tap_length.scroll_into_view_if_needed()
        for spot in [centre(one_tap_length)] * 2 + spots:
            tab.page.touchscreen.tap(*spot)
            tab.page.wait_for_timeout(520)  # Any quicker, the tap guard would be what saves them.
        expect(tab.page.locator("#replacing")).to_be_visible()
        assert tab.page.context.cookies() == cookies
        tab.page.check("[name=replace]")
        tab.follow("button.danger")
        expect(tab.page.locator("#moves")).to_be_visible()


def test_a_look_at_a_copy_on_another_port_costs_nothing(tab):
    tab.start("UDD")
    tab.click("U")
    with serving(world.app(SECRET_KEY=OTHER_KEY)) as other:
        page = tab.page.context.new_page()
        page.goto(other)
        expect(page.locator("#unreadable")).to_be_visible()
        page.close()
    tab.click("D")
    tab.expect_path("UD", 3)


@pytest.mark.parametrize("then", ["reload", "button"])
def test_allowing_cookies_leads_on_to_the_challenge(open_tab, then):
    sender, tab = open_tab(), open_tab()
    sender.start("UDD")
    sender.press("UDD")
    tab.expects_failed_requests = True
    with tab.cookies_blocked():
        tab.page.goto(sender.page.get_attribute("#challenge", "href"))
        tab.follow("form button")
        expect(tab.page.locator("h1")).to_have_text("쿠키가 필요합니다")
    tab.page.reload() if then == "reload" else tab.follow("main a")
    tab.follow("form button")
    expect(tab.page.locator("#kind")).to_have_text("도전")


def test_the_records_link_is_copied_whole(open_tab):
    tab = open_tab(permissions=["clipboard-read", "clipboard-write"])
    tab.start("UUU")
    tab.press("UUU")
    page = tab.page
    page.goto("/records")
    page.click("#moving summary")
    page.click("#copy")
    expect(page.locator("#copy-status")).to_contain_text("복사했습니다")
    link = page.get_attribute("#transfer", "href")
    assert page.evaluate("() => navigator.clipboard.readText()") == link


def test_cookies_blocked_in_mid_game_get_a_next_step_that_works(tab):
    tab.expects_failed_requests = True
    tab.start("UDD")
    tab.click("U")
    cookies = tab.page.context.cookies()
    tab.page.context.clear_cookies()
    with tab.cookies_blocked():
        tab.type("D")
        expect(tab.page.locator("main")).to_contain_text("쿠키를 허용")
    tab.page.context.add_cookies(cookies)
    tab.follow("main a")
    tab.expect_path("U", 3)


@pytest.mark.parametrize("is_typing", [False, True])
def test_a_result_catches_up_with_another_tab_at_once_or_as_its_form_is_sent(open_tab, is_typing):
    tab = open_tab()
    page = tab.page
    page.goto(link_from(entry(1)))
    tab.follow("#accepting button")
    tab.press("DRUDD")
    if is_typing:
        page.fill("#nickname", "도")
    other = page.context.new_page()
    other.goto(link_from(entry(2), *(entry(number, attempts=5) for number in range(3, 7))))
    other.fill("#nickname", "서아")
    other.press("#nickname", "Enter")
    expect(other.locator("[data-you]")).to_contain_text("서아")
    page.bring_to_front()
    come_back_to(page)
    if is_typing:
        page.press("#nickname", "Enter")
    expect(page.locator("#versus")).to_have_text("7명 중 3등")
    expect(page.locator("#nickname")).to_have_value("도" if is_typing else "서아")


def test_the_countdown_is_left_alone_within_a_minute_and_ignores_a_clock_set_back(tab):
    tab.page.clock.install()
    tab.page.goto("/daily")
    countdown = tab.page.locator("#countdown")
    words = countdown.evaluate_handle("line => line.firstChild")
    tab.page.clock.run_for(5000)
    assert words.evaluate("node => node.isConnected")
    tab.page.clock.set_system_time(tab.page.evaluate("() => Date.now()") / 1000 - 39 * 3600)
    tab.page.clock.run_for(60_000)
    expect(countdown).to_contain_text("11시간 59분")


def test_a_game_left_open_overnight_marks_the_new_bridge(tab, set_time):
    tab.play_daily()
    tab.follow("#again button")
    expect(tab.page.locator("#unplayed")).to_have_count(0)
    set_time("2030-03-02T08:00+09:00")
    come_back_to(tab.page)
    expect(tab.page.locator("#unplayed")).to_be_visible()


SEEN = """() => [document.title, ...document.querySelectorAll("header, aside, main")]
    .map((part) => part.innerText ?? part).join("\\n")"""


def test_on_every_screen_a_page_that_catches_up_shows_what_a_reload_would(open_tab, app):
    server = {"app": app}
    wrong_key = world.app(SECRET_KEY=OTHER_KEY)
    with serving(lambda *request: server["app"](*request)) as address:
        tab = open_tab(base_url=address)
        left_open, reloaded = (tab.page.context.new_page() for _ in range(2))

        def compare(why):
            come_back_to(left_open)
            reloaded.goto(left_open.url)
            reloaded.evaluate("() => new Promise(requestAnimationFrame)")
            with suppress(PlaywrightTimeout):
                is_same = f"(expected) => ({SEEN})() === expected"
                left_open.wait_for_function(is_same, arg=reloaded.evaluate(SEEN), timeout=5000)
            assert left_open.evaluate(SEEN) == reloaded.evaluate(SEEN), why
            left_open.wait_for_load_state()

        path, kinds_seen = None, set()
        for screen in tour(tab):
            if path:
                compare(f"another tab has gone on to {screen}")
            if urlsplit(tab.page.url).path != path or screen.endswith(("first", "won", "fallen")):
                path = urlsplit(tab.page.url).path
                # A page with Share keeps its notice too, so that Share does not move.
                has_share = tab.page.locator("#share").count()
                left_open.goto(path if has_share else f"{path}?notice=stale")
                kind = (
                    re.sub("/[^/]{20,}", "", path),
                    left_open.get_attribute("main", "data-screen"),
                )
                if kind in kinds_seen:
                    continue
                kinds_seen.add(kind)
                compare(f"{screen}, with an old notice")
                for server["app"], why in (wrong_key, "a wrong key"), (app, "the key mended"):
                    compare(f"{screen}, with {why}")


def test_a_game_in_view_at_midnight_stops_calling_itself_todays(tab, set_time):
    set_time("2030-03-01T23:59+09:00")
    tab.page.clock.install()
    tab.page.goto("/daily")
    tab.follow("#daily button")
    tab.press(world.todays_bridge[0])
    set_time("2030-03-02T00:00+09:00")
    tab.page.clock.run_for(63_000)
    expect(tab.page.locator("#kind")).to_have_text("3월 1일 다리")


@pytest.mark.parametrize("last", "UD", ids=["win", "fall"])
def test_a_refresh_that_a_press_has_overtaken_is_not_shown(tab, last):
    tab.start("UUU")
    tab.press("UU")
    stalled = []
    tab.intercept(lambda route: stalled.append((route, route.fetch())), times=1)
    tab.page.evaluate("() => (window.isSamePage = true)")
    come_back_to(tab.page)
    tab.wait_until(lambda: stalled)
    tab.press(last)
    ((route, response),) = stalled
    route.fulfill(response=response)
    tab.page.wait_for_timeout(300)  # long enough for a reload that should not come
    assert tab.page.evaluate("() => window.isSamePage")
    tab.expect_grid(*(("OOO", "...") if last == "U" else ("OO.", "..X")))
