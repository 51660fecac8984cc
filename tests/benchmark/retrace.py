"""How far the board lags behind quick fingers on a slow link."""

import time
from statistics import median

from ..support.chromium import chromium, serving
from ..support.strategies import OTHER
from ..support.tab import LONG, Tab
from ..support.world import world

STEPS, KEY_GAP_MS, ROUNDS = 19, 120, 7
WATCH = """() => {
    addEventListener("keydown", () => (window.pressedAt = performance.now()));
    new MutationObserver(() => (window.drawnAt = performance.now()))
        .observe(document.querySelector("#bridge"), { subtree: true, childList: true });
}"""


def report():
    app, cpu_times = world.app(), []

    def timed_app(environ, start_response):
        began = time.thread_time()
        response = app(environ, start_response)
        if environ["REQUEST_METHOD"] == "POST":
            cpu_times.append(time.thread_time() - began)
        return response

    def retrace(tab):
        tab.start(LONG)
        # Only steps that have been tried are a retrace.
        tab.type(LONG[:STEPS] + OTHER[LONG[STEPS]])
        tab.button("R").wait_for(timeout=30_000)
        tab.press("R")
        tab.page.evaluate(WATCH)
        cpu_times.clear()
        tab.type(LONG[:STEPS], delay=KEY_GAP_MS)
        tab.expect_path(LONG[:STEPS], len(LONG))
        return tab.page.evaluate("() => drawnAt - pressedAt"), len(cpu_times), sum(cpu_times)

    with serving(timed_app) as address, chromium() as browser:
        for latency in (100, 400):
            tab = Tab(browser.new_page(base_url=address))
            tab.slow_down(latency)
            lags, requests, seconds = zip(*(retrace(tab) for _ in range(ROUNDS)), strict=True)
            print(
                f"{latency} ms: settles {median(lags) / latency:.2f} round trips after the last key"
                f" (worst {max(lags) / latency:.2f}); for each step {median(requests) / STEPS:.2f}"
                f" requests and {median(seconds) / STEPS * 1e6:.0f} us of server CPU"
            )
