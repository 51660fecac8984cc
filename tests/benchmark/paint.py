"""How long a friend's link stays blank on a slow link, with an empty cache."""

from statistics import median

from ..support.chromium import chromium
from ..support.servers import game_server
from ..support.tab import LONG, PHONE, Tab
from ..support.visitor import group_link

LATENCY_MS, ROUNDS = 400, 7
FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def _round_trips(browser, address):
    with browser.new_context(**PHONE) as context:
        tab = Tab(context.new_page())
        # A new browser profile is busy for a moment.
        tab.page.wait_for_timeout(1000)
        tab.slow_down(LATENCY_MS)
        tab.page.goto(address)
        return tab.page.wait_for_function(FIRST_PAINT).json_value() / LATENCY_MS


def report():
    with game_server() as server, chromium() as browser:
        address = f"http://127.0.0.1:{server.port}{group_link(LONG)}"
        _round_trips(browser, address)  # compiles the templates
        trips = [_round_trips(browser, address) for _ in range(ROUNDS)]
    print(f"first paint after {median(trips):.2f} round trips (worst {max(trips):.2f})")
