"""Presses that outrun the network, and a network that fails."""

from random import Random

import pytest
from playwright.sync_api import expect

from ..support.chromium import serving
from ..support.tab import LONG, centre
from ..support.world import world

FAILURES = {
    "reset": lambda route: route.abort("connectionreset"),
    "502": lambda route: route.fulfill(status=502, body="Bad Gateway"),
    "429": lambda route: route.fulfill(status=429, body="Too Many Requests"),
    # Fetching stores the new cookie, so the move is played and only its page is lost.
    "lost answer": lambda route: (route.fetch(), route.abort()),
}


@pytest.fixture
def motion():
    return "no-preference"


def intercept(tab, handler, **options):
    tab.expects_failed_requests = True
    tab.intercept(handler, **options)


def hold_requests(tab):
    held = []
    intercept(tab, lambda route: held.append(route))
    return held


def release(tab, held):
    tab.wait_until(lambda: held)
    held.pop(0).continue_()


def pending(tab):
    """Each footprint as its side and step."""
    return tab.page.eval_on_selector_all(
        "td[data-pending][data-mark='']",
        "panes => panes.map((pane) => pane.parentNode.dataset.side + pane.cellIndex)",
    )


def test_all_the_known_steps_that_are_waiting_go_in_one_request(tab):
    tab.start(LONG, played=LONG[:18] + "U")
    held = hold_requests(tab)
    tab.type("R" + LONG[:19])
    for _ in range(2):
        release(tab, held)
    tab.expect_path(LONG[:19], 20)
    tab.expect_posts(2)


def test_a_press_shows_at_once_and_a_slow_answer_is_said(tab):
    tab.start("UDDU")
    held = hold_requests(tab)
    tab.type("UDDUU")
    assert pending(tab) == ["U1", "U4", "D2", "D3"]
    expect(tab.page.locator("#waiting")).to_be_visible()
    release(tab, held)
    tab.expect_path("U", 4)
    assert pending(tab) == ["U4", "D2", "D3"]
    for _ in range(3):
        release(tab, held)
    expect(tab.page.locator("#result")).to_contain_text("성공")


def test_while_a_retry_is_on_its_way_the_screen_asks_for_a_move(tab):
    tab.start("UDDU")
    tab.click("UU")
    held = hold_requests(tab)
    tab.button("R").click()
    parts = tab.page.locator("h1, #focus, .progress")
    waiting = parts.all_inner_texts()
    expect(tab.page.locator(":focus")).to_have_text("이동할 칸을 선택해주세요. (위: U, 아래: D)")
    expect(tab.page.locator("#waiting")).to_contain_text("새로 고치거나")
    release(tab, held)
    expect(tab.button("U")).to_be_visible()
    assert parts.all_inner_texts() == waiting


def test_whatever_was_queued_behind_a_fall_is_dropped(tab):
    tab.start("UDDU")
    tab.click("U")
    held = hold_requests(tab)
    tab.type("UDRUQ")
    release(tab, held)
    tab.expect_grid("OX..", "....")
    tab.expect_posts(2)
    assert pending(tab) == []


@pytest.mark.parametrize(
    ("rule", "letters", "footprints"),
    [("restart", "UD", ["U1", "D2"]), ("checkpoint", "D", ["D2"])],
)
def test_moves_behind_a_retry_start_where_the_retry_does(tab, rule, letters, footprints):
    tab.start("UDDU", rule)
    tab.click("UU")
    held = hold_requests(tab)
    tab.type("RR" + letters)
    assert pending(tab) == footprints
    for _ in range(2):
        release(tab, held)
    tab.expect_path("UD", 4)
    expect(tab.page.locator(".progress")).to_contain_text("시도 2")


@pytest.mark.parametrize(
    ("failure", "before"), [*((failure, "UD") for failure in FAILURES), ("lost answer", "DR")]
)
def test_a_short_failure_is_ridden_out(tab, failure, before):
    tab.start(LONG, played=before[0])
    intercept(tab, FAILURES[failure], times=1)
    tab.type("R" + LONG[:4] if before == "DR" else LONG[1:4], delay=100)
    tab.expect_path(LONG[:4], 20)
    expect(tab.page.locator("#notice")).to_have_count(0)


def test_a_moment_offline_costs_nothing(tab):
    tab.expects_failed_requests = True
    tab.start(LONG)
    for step, letter in enumerate(LONG[:8]):
        tab.page.context.set_offline(step == 3)
        tab.type(letter, delay=200)
    tab.expect_path(LONG[:8], 20)


def test_presses_outlast_a_long_failure_and_go_at_once_when_the_link_is_back(open_tab):
    tab = open_tab(reduced_motion="reduce")  # A beat would need the clock.
    tab.expects_failed_requests = True
    tab.page.clock.install()
    tab.start(LONG)
    tab.page.context.set_offline(True)
    for letter in LONG[:8]:
        tab.type(letter, delay=50)
        tab.page.clock.fast_forward("10:00")
    assert len(pending(tab)) == 8
    expect(tab.page.locator("#stuck")).to_be_visible()
    tab.page.clock.pause_at(tab.page.evaluate("() => Date.now()") / 1000 + 5)
    tab.page.wait_for_timeout(200)
    tab.page.context.set_offline(False)  # with the clock stopped, no timer can send them
    tab.page.wait_for_timeout(200)
    tab.page.clock.run_for(1)
    tab.expect_path(LONG[:8], 20)
    expect(tab.page.locator("#stuck")).to_be_hidden()


def test_a_request_that_hangs_is_sent_again(tab):
    tab.page.clock.install()
    tab.start("UUU")
    tab.click("UD")
    held = []
    intercept(tab, lambda route: held.append(route), times=1)
    tab.type("RU")
    tab.expect_posts(3)
    tab.page.clock.fast_forward(9000)
    tab.expect_path("U", 3)
    held[0].abort()


@pytest.mark.parametrize(
    ("before", "last", "screen"), [("UU", "U", "won"), ("D", "Q", "quit"), ("U", "D", "fallen")]
)
def test_a_lost_answer_to_a_last_press_is_no_news(tab, before, last, screen):
    tab.start("UUU", played=before)
    intercept(tab, FAILURES["lost answer"], times=1)
    tab.type(last)
    expect(tab.page.locator("main")).to_have_attribute("data-screen", screen)
    expect(tab.page.locator("#notice")).to_have_count(0)


@pytest.mark.parametrize("is_resent", [False, True])
def test_once_another_tab_has_moved_on_no_press_counts_until_continue(tab, is_resent):
    tab.start(LONG)
    second_tab = tab.page.context.new_page()
    second_tab.goto("/")
    second_tab.keyboard.type("ud" if is_resent else "u")
    expect(second_tab.locator("[data-mark=O]")).to_have_count(1 + is_resent)
    if is_resent:
        intercept(tab, FAILURES["reset"], times=1)
    heard = tab.listen()
    tab.type(LONG[:3], delay=200)
    expect(tab.page.locator("#notice")).to_be_focused()
    tab.page.wait_for_timeout(1500)  # no pause ends the halt
    tab.type(LONG[3:6])
    tab.page.mouse.click(*centre(tab.button("U")))
    tab.page.click(".next-pane >> nth=0")
    tab.expect_posts(1 + is_resent)
    # The focus has read the notice out, so no live region says it again.
    assert "".join(heard()) == ""
    expect(tab.page.locator("#notice")).to_have_attribute("aria-live", "off")
    tab.follow("#resume")
    tab.type("D")
    tab.expect_path(LONG[: 2 + is_resent], 20)


def test_whatever_the_link_does_correct_presses_never_fall_and_all_land(open_tab):
    random, tab = Random(0), open_tab(viewport={"width": 820, "height": 720})
    page, steps, link = tab.page, 17, {"is_down": False}
    tab.start(LONG)
    tab.click("D")
    faults = iter(Random(0).choices([*FAILURES, "delay", "delay", None, None], k=999))

    def carry(route):
        fault = "reset" if link["is_down"] else next(faults)
        if fault == "delay":
            page.wait_for_timeout(500)
        FAILURES.get(fault, lambda route: route.continue_())(route)

    intercept(tab, carry)
    tab.type("R")
    drops = dict(zip(random.sample(range(1, steps, 6), 2), (10, random.uniform(1, 5)), strict=True))
    for step, side in enumerate(LONG[:steps], 1):
        if step in drops:  # for the next four presses
            link["is_down"], gap, ends_after = True, drops[step] / 4, step + 3
            page.context.set_offline(random.random() < 0.5)
        way = random.choice(["key", "arrow", "button", "pane"])
        if way in ("key", "arrow"):
            page.keyboard.press(side if way == "key" else {"U": "ArrowUp", "D": "ArrowDown"}[side])
        else:
            button = page.locator(f"[data-letter={side}]")
            page.mouse.click(*centre(button if way == "button" else tab.pane(side, step)))
        page.wait_for_timeout(1000 * gap if link["is_down"] else random.choice([0, 100, 600]))
        if link["is_down"] and step == ends_after:
            link["is_down"] = False
            page.context.set_offline(False)
    expect(page.locator("[data-pending]")).to_have_count(0, timeout=60_000)
    page.unroute_all(behavior="wait")
    for _ in "as shown", "as stored":
        tab.expect_path(LONG[:steps], 20)
        expect(page.locator("[data-stat=attempts]")).to_have_text("2")
        expect(page.locator("[data-stat=slips]")).to_have_text("0")
        page.reload()


@pytest.mark.parametrize(("motion", "buzzes"), [("no-preference", 1), ("reduce", 0)])
def test_a_fall_vibrates_unless_motion_is_reduced(open_tab, motion, buzzes):
    tab = open_tab(reduced_motion=motion)
    tab.page.add_init_script("window.buzzes = 0; navigator.vibrate = () => window.buzzes++;")
    tab.start("UUU")
    tab.click("UDRU")
    assert tab.page.evaluate("() => window.buzzes") == buzzes


@pytest.mark.parametrize("status", [403, 413])
def test_a_refusal_from_a_proxy_is_said_and_not_sent_again(tab, status):
    tab.start("UUU")
    intercept(tab, lambda route: route.fulfill(status=status, body="No"), times=1)
    tab.type("UU")
    expect(tab.page.locator("#refused")).to_be_visible()
    tab.expect_posts(1)
    assert pending(tab) == []
    tab.type("U")
    tab.expect_path("U", 3)
    expect(tab.page.locator("#refused")).to_be_hidden()


def test_when_a_proxy_sends_the_game_to_its_sign_in_a_reload_is_offered_in_the_end(tab):
    def sign_in(environ, start_response):
        start_response("200 OK", [("Content-Type", "text/html")])
        return [b"<h1>Sign in</h1>"]

    tab.page.clock.install()
    tab.start("UUU")
    with serving(sign_in) as other_site:
        intercept(tab, lambda route: route.fulfill(status=302, headers={"Location": other_site}))
        tab.type("U")
        expect(tab.page.locator("#waiting")).to_be_visible()
        tab.page.clock.fast_forward(15_000)
        expect(tab.page.locator("#waiting")).to_be_hidden()
        tab.follow("#stuck a")
        expect(tab.page.locator("h1")).to_have_text("Sign in")
    # The page's own policy is what stops the request from following the redirect.
    tab.problems[:] = [problem for problem in tab.problems if other_site not in problem]


def test_the_games_own_500_page_is_shown_and_not_asked_for_again(tab):
    tab.expects_failed_requests = True
    tab.start("UUU")
    tab.press("U")
    # A clock that gives no time makes the game's own view fail.
    moment, world.now = world.now, None
    tab.type("UU")
    expect(tab.page.locator("h1")).to_contain_text("문제가 생겼습니다")
    tab.expect_posts(2)
    world.now = moment
    tab.follow("main a")
    expect(tab.page.locator("#moves")).to_be_visible()
