"""Presses that outrun the network, and a network that fails."""

import pytest
from playwright.sync_api import expect

from ..support.tab import LONG

FAILURES = {
    "reset": lambda route: route.abort("connectionreset"),
    "502": lambda route: route.fulfill(status=502, body="Bad Gateway"),
    # Fetching stores the new cookie, so the move is played and only its page is lost.
    "lost answer": lambda route: (route.fetch(), route.abort()),
}
RECORD_MESSAGES = """() => {
    window.messages = [];
    new MutationObserver(() => messages.push(...document.querySelectorAll(".message")))
        .observe(document.body, { subtree: true, childList: true });
}"""


def intercept(tab, handler, **options):
    tab.expects_failed_requests = True
    tab.page.route("**/", handler, **options)
    tab.page.wait_for_timeout(100)  # the page takes the rule up a moment later


def hold_requests(tab):
    held = []
    intercept(tab, lambda route: held.append(route))
    return held


def release(tab, held):
    for _ in range(100):
        if held:
            return held.pop(0).continue_()
        tab.page.wait_for_timeout(50)
    raise TimeoutError("no request came")


def pending(tab):
    """Each footprint as its side and step."""
    return tab.page.eval_on_selector_all(
        "td[data-pending][data-mark='']",
        "panes => panes.map((pane) => pane.parentNode.dataset.side + pane.cellIndex)",
    )


def test_all_that_is_waiting_goes_in_one_request(tab):
    tab.start(LONG)
    held = hold_requests(tab)
    tab.type(LONG[:19])
    for _ in range(2):
        release(tab, held)
    tab.expect_path(LONG[:19], 20)
    tab.expect_posts(2)


def test_a_press_shows_at_once_and_a_slow_answer_is_said(tab):
    tab.start("UDDU")
    held = hold_requests(tab)
    tab.type("UDDUU")
    assert pending(tab) == ["U1", "U4", "D2", "D3"]
    expect(tab.page.locator("#messages")).to_contain_text("기다리는 중")
    release(tab, held)
    tab.expect_path("U", 4)
    assert pending(tab) == ["U4", "D2", "D3"]
    expect(tab.page.locator("#messages")).to_be_empty()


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
    expect(tab.page.locator(".progress")).to_contain_text("2번째 시도")


@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("before", ["UD", "DR"])
def test_a_short_failure_is_ridden_out_unseen(tab, failure, before):
    tab.start(LONG)
    tab.click(before[0])
    tab.page.evaluate(RECORD_MESSAGES)
    intercept(tab, FAILURES[failure], times=1)
    tab.type("R" + LONG[:6] if before == "DR" else LONG[1:6], delay=100)
    tab.expect_path(LONG[:6], 20)
    assert tab.page.evaluate("() => messages.length") == 0


def test_a_moment_offline_costs_nothing(tab):
    tab.expects_failed_requests = True
    tab.start(LONG)
    for step, letter in enumerate(LONG[:8]):
        tab.page.context.set_offline(step == 3)
        tab.type(letter, delay=200)
    tab.expect_path(LONG[:8], 20)


def test_after_a_long_failure_presses_wait_for_a_pause(tab):
    tab.start(LONG)
    tab.click("U")
    intercept(tab, FAILURES["502"])
    alert = tab.page.get_by_role("alert")
    for _ in range(100):
        tab.type("U", delay=150)
        if alert.count():
            break
    tab.page.unroute("**/")
    tab.type("UUUUUUUU", delay=200)  # each of these would be a fall
    expect(alert).to_contain_text("서버가 응답하지 않습니다")
    assert pending(tab) == []
    tab.page.wait_for_timeout(1100)
    tab.type("D")
    tab.expect_path("UD", 20)
    expect(alert).to_have_count(0)


def test_a_retry_that_hangs_gives_the_fall_back(tab):
    tab.page.clock.install()
    tab.start("UUU")
    tab.click("UD")
    held = hold_requests(tab)
    tab.type("RU")
    tab.expect_posts(3)
    tab.page.clock.fast_forward(9000)
    expect(tab.page.get_by_role("alert")).to_be_visible()
    tab.expect_grid("O..", ".X.")
    expect(tab.button("R")).to_be_visible()
    held[0].abort()


def test_a_stale_answer_stops_the_presses_behind_it(tab):
    tab.start(LONG)
    second_tab = tab.page.context.new_page()
    second_tab.goto("/")
    second_tab.keyboard.press("u")
    expect(second_tab.locator("[data-mark=O]")).to_have_count(1)
    tab.type(LONG[:8], delay=200)
    tab.expect_path("U", 20)
    expect(tab.page.get_by_role("status")).to_contain_text("지난 화면")
    tab.expect_posts(1)


@pytest.mark.parametrize(("motion", "buzzes"), [("no-preference", 1), ("reduce", 0)])
def test_a_fall_vibrates_unless_motion_is_reduced(open_tab, motion, buzzes):
    tab = open_tab(reduced_motion=motion)
    tab.page.add_init_script("window.buzzes = 0; navigator.vibrate = () => window.buzzes++;")
    tab.start("UUU")
    tab.click("UDRU")
    assert tab.page.evaluate("() => window.buzzes") == buzzes
