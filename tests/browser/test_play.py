"""Whole games, refusals and the Back button."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from ..support.chromium import serving
from ..support.tab import PHONE, come_back_to
from ..support.world import world


@pytest.mark.parametrize(("letters", "outcome"), [("UURUDD", "성공"), ("UUQ", "실패")])
def test_a_whole_game_with_no_script(open_tab, letters, outcome):
    tab = open_tab(java_script_enabled=False)
    tab.start("UDD")
    tab.click(letters)
    expect(tab.page.locator("#result")).to_contain_text(f"게임 성공 여부: {outcome}")
    tab.follow("#again button")
    tab.expect_grid("...", "...")
    tab.follow(".links a[href='/new']")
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


def test_a_cookie_cleared_mid_game_is_explained(tab):
    tab.expects_failed_requests = True
    tab.start("UUU")
    tab.page.context.clear_cookies()
    tab.type("U")
    expect(tab.page.locator("h1")).to_contain_text("사라졌습니다")
    tab.follow("main a")
    tab.follow("[name=preset][value='3']")
    tab.expect_path("", 3)


def test_after_a_refused_token_one_press_leads_back_into_the_game(tab):
    def without_token(route):
        route.continue_(post_data=route.request.post_data.replace("csrf_token", "other"))

    tab.expects_failed_requests = True
    tab.start("UDD")
    tab.intercept(without_token, times=1)
    tab.click("U")
    expect(tab.page.locator("h1")).to_contain_text("오래된 화면")
    tab.follow("main a")
    tab.click("U")
    tab.expect_path("U", 3)


@pytest.mark.parametrize("locale", ["ko-KR", "en-GB"])
@pytest.mark.parametrize("fault", ["500", "lost cookie", "wrong key"])
def test_an_error_page_in_mid_game_is_spoken_and_its_button_is_in_view(open_tab, fault, locale):
    tab = open_tab(locale=locale, **PHONE)
    tab.expects_failed_requests = True
    tab.start("UUU")
    heard = tab.listen()
    if fault == "500":
        world.now = None
    else:
        tab.page.context.clear_cookies()
    if fault == "wrong key":
        tab.page.context.add_cookies([{"name": "bridge_web", "value": "?", "url": tab.page.url}])
    tab.type("U")
    expect(tab.page.locator("[data-screen=error] h1")).to_be_focused()
    assert heard()[-1].endswith(tab.page.inner_text("h1 + p"))
    for size in (844, 390), (568, 320):
        tab.resize(*size)
        expect(tab.page.locator("main .button")).to_be_in_viewport(ratio=1)


def test_an_error_pages_message_is_in_the_upper_half_of_a_phone(open_tab):
    tab = open_tab(**PHONE)
    tab.expects_failed_requests = True
    tab.page.goto("/missing")
    advice = tab.page.locator("h1 + p").bounding_box()
    assert advice["y"] < PHONE["viewport"]["height"] / 2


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


def test_a_refused_length_is_typed_over_and_back_shows_a_game_page(tab):
    tab.expects_failed_requests = True
    tab.page.goto("/")
    for typed, address in ("21", "**/new"), ("7", "**/"):
        tab.page.focus("#length")
        tab.type(typed)
        with tab.page.expect_navigation(url=address):
            tab.page.keyboard.press("Enter")
    tab.expect_path("", 7)
    tab.page.go_back()
    expect(tab.page.locator("#length")).to_be_visible()
    tab.expect_posts(2)


def test_a_game_can_be_played_behind_basic_authentication(tab, app):
    def guarded(environ, start_response):
        if environ.get("HTTP_AUTHORIZATION") == f"Basic {b64encode(b'name:word').decode()}":
            return app(environ, start_response)
        start_response("401 Unauthorized", [("WWW-Authenticate", "Basic")])
        return [b""]

    tab.expects_failed_requests = True
    tab.start("UDD")
    with serving(guarded) as address:
        tab.page.goto(address.replace("//", "//name:word@") + "/?notice=stale")
        assert (
            tab.page.evaluate("() => document.URL") == address.replace("//", "//name:word@") + "/"
        )
        tab.click("UDD")
        with tab.page.expect_response(lambda response: response.status == 200):
            come_back_to(tab.page)
