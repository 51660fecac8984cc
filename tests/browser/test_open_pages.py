"""Pages left open while the day turns, the game is upgraded or cookies change."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bridge_web import create_app

from ..support.chromium import serving
from ..support.visitor import OTHER_KEY, todays_bridge

RELEASED_SCRIPT = Path(__file__).parents[1] / "fixtures/released-script.js"


def play_daily(tab):
    tab.page.goto("/daily")
    tab.follow("#daily button")
    tab.press(todays_bridge())


@pytest.mark.parametrize("path", [None, "/new", "/daily"])
def test_the_countdown_moves_and_midnight_brings_the_new_bridge(tab, set_time, path):
    set_time("2030-03-01T23:58+09:00")
    tab.page.clock.install()
    play_daily(tab)
    if path:
        tab.page.goto(path)
    expect(tab.page.locator("#countdown")).to_contain_text("0시간 1분 5")
    tab.page.clock.fast_forward("01:00")
    expect(tab.page.locator("#countdown")).to_contain_text("0시간 0분 5")
    set_time("2030-03-02T00:00+09:00")
    tab.page.clock.fast_forward("01:00")
    tab.follow("#daily form button")
    expect(tab.page.locator("#kind")).to_have_text("오늘의 다리 2030-03-02")


def test_coming_back_to_the_tab_brings_the_new_bridge_and_keeps_what_was_typed(tab, set_time):
    play_daily(tab)
    tab.page.goto("/new")
    tab.page.fill("#length", "17")
    set_time("2030-03-02T08:00+09:00")
    tab.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.page.locator("#daily-offer a")).to_be_visible()
    expect(tab.page.locator("#length")).to_have_value("17")


@pytest.mark.parametrize("script", ["released", "current"])
def test_a_page_from_before_an_upgrade_plays_its_move_and_reloads(tab, script):
    if script == "released":
        tab.page.route(
            re.compile(r"/scripts/(?!page)"),
            lambda route: route.fulfill(body="", content_type="text/javascript"),
        )
        tab.page.route("**/scripts/page.*", lambda route: route.fulfill(path=RELEASED_SCRIPT))
    tab.start("UDDU")
    tab.page.unroute_all()
    tab.page.evaluate("() => (document.documentElement.dataset.assets = 'older')")
    with tab.page.expect_navigation():
        tab.type("U")
    expect(tab.page.get_by_role("status")).to_contain_text("업데이트")
    tab.page.wait_for_timeout(1100)
    tab.type("D")
    tab.expect_path("UD", 4)


def test_a_look_at_a_copy_on_another_port_costs_nothing(tab):
    tab.start("UDD")
    tab.click("U")
    with serving(create_app({"SECRET_KEY": OTHER_KEY})) as other:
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
    expect(tab.page.locator("#kind")).to_have_text("도전장")


def test_the_records_link_is_copied_whole(open_tab):
    page = open_tab(permissions=["clipboard-read", "clipboard-write"]).page
    page.goto("/records")
    page.click("#copy")
    expect(page.locator("#copy-status")).to_contain_text("복사했습니다")
    link = page.get_attribute("#transfer", "href")
    assert page.evaluate("() => navigator.clipboard.readText()") == link
