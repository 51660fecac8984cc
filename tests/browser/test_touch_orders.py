"""Touch events in the orders that iOS and Firefox send them, replayed in Chromium."""

import pytest

from ..support.tab import PHONE, centre

# Each event is a kind, the fingers that it is about, and those that are down afterwards. A finger
# is named for the button that it is on. This gives the `touchend`s that the page cancelled.
REPLAY = """([events, spots]) => {
    const fingers = {};
    const touchOf = (name) => {
        const [clientX, clientY] = spots[name[0]];
        const target = document.elementFromPoint(clientX, clientY);
        const identifier = Object.keys(fingers).length;
        return (fingers[name] ??= new Touch({ identifier, target, clientX, clientY }));
    };
    const cancelled = [];
    for (const [kind, changed, down] of events) {
        const [changedTouches, touches] = [changed, down].map(
            (names) => names.split(" ").filter(Boolean).map(touchOf));
        const options = { bubbles: true, cancelable: kind !== "cancel", changedTouches, touches };
        for (const target of new Set(changedTouches.map((touch) => touch.target))) {
            const event = new TouchEvent(`touch${kind}`, options);
            target.dispatchEvent(event);
            if (kind === "end" && event.defaultPrevented) cancelled.push(changed);
        }
    }
    return cancelled;
}"""


@pytest.fixture
def tab(open_tab):
    tab = open_tab(**PHONE)
    tab.stop_the_clock()
    tab.start("UDUDUD")
    return tab


def replay(tab, *events):
    spots = {side: centre(tab.button(side)) for side in "UD"}
    return tab.page.evaluate(REPLAY, [events, spots])


def expect_played(tab, moves):
    """A last tap, which is the browser's own click, shows that nothing else was on its way."""
    tab.expect_path(moves, 6)
    last = "UDUDUD"[len(moves)]
    tab.touch(*centre(tab.button(last)))
    tab.expect_path(moves + last, 6)


@pytest.mark.parametrize("is_start_sent", [True, False], ids=["late touchstart", "no touchstart"])
def test_on_ios_a_finger_that_lands_as_another_lifts_is_played(tab, is_start_sent):
    events = [("start", "U1", "U1")]
    for lifting, landing in ("U1", "D1"), ("D1", "U2"), ("U2", "D2"):
        events.append(("end", lifting, landing))
        if is_start_sent:
            events.append(("start", landing, landing))
    assert replay(tab, *events, ("end", "D2", "")) == ["U1", "D1", "U2", "D2"]
    expect_played(tab, "UDUD")


def test_in_firefox_two_fingers_that_land_together_play_once_each(tab):
    # Each finger's element gets a `touchstart` that lists both.
    replay(tab, ("start", "U D", "U D"), ("end", "U D", ""))
    expect_played(tab, "UD")


def test_touches_that_the_system_cancels_play_nothing(tab):
    landings = ("start", "U", "U"), ("start", "D", "U D")
    replay(tab, *landings, ("cancel", "U", "D"), ("cancel", "D", ""))
    tab.expect_posts(0)
    expect_played(tab, "")


def test_an_overlapping_touchend_is_cancelled_so_that_no_browser_adds_a_click(tab):
    landings = ("start", "U", "U"), ("start", "D", "U D")
    assert replay(tab, *landings, ("end", "U", "D"), ("end", "D", "")) == ["U", "D"]
    expect_played(tab, "UD")


def test_a_single_tap_is_left_to_the_browser(tab):
    assert replay(tab, ("start", "U", "U"), ("end", "U", "")) == []
    tab.expect_posts(0)


def test_a_finger_whose_end_was_lost_does_not_stop_later_taps(tab):
    replay(tab, ("start", "U1", "U1"), ("start", "U2", "U1 U2"))
    tab.page.clock.run_for(1000)
    replay(tab, ("start", "D", "D"), ("end", "D", ""))
    assert replay(tab, ("start", "D", "D"), ("end", "D", "")) == []
