"""A real browser tab, driven as a player would."""

import re
from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import expect

from .world import world

LONG = "UDDUDUUDUDDDUDUUDUDU"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def come_back_to(page):
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")


class Tab:
    def __init__(self, page):
        self.page = page
        self.posts = []
        self.problems = []
        # Chromium logs each 4xx and each dropped request, and some tests ask for those.
        self.expects_failed_requests = False
        page.set_default_timeout(10_000)
        page.on("request", lambda request: request.method == "POST" and self.posts.append(request))
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("console", self._note)

    def _note(self, message):
        is_expected = self.expects_failed_requests and "Failed to load resource" in message.text
        if message.type == "error" and not is_expected:
            self.problems.append(message.text)

    def touch(self, x, y, at=None):
        """Tap with a finger's size, which Chromium moves to the nearest control, unlike a click."""
        point = {"x": x, "y": y, "radiusX": 11, "radiusY": 11}
        stamp = {"timestamp": at} if at else {}
        for kind, points in ("touchStart", [point]), ("touchEnd", []):
            self.devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points} | stamp
            )

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def wait_until(self, is_so):
        """Wait for something that the test itself notes, such as a request that it has caught."""
        for _ in range(200):
            if is_so():
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError("it never came about")

    def wait_for_answers(self):
        """Wait for the latest POST, which is sent only once those before it have been answered."""
        if self.posts:
            self.posts[-1].response()

    def stop_the_clock(self):
        """From now on, the page's timers and its date move only when a test moves them."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def follow(self, selector):
        with self.page.expect_navigation():
            self.page.click(selector)

    def start(self, bridge, rule="restart", played=""):
        """Open a game. The start form and any first answers are sent without drawing a page."""
        world.lay_bridge(bridge)
        requests = self.page.context.request
        token = re.search('name="csrf_token" value="(.+?)"', requests.get("/new").text())[1]
        forms = [("/new", {"length": len(bridge), "rule": rule})]
        forms += [("/", {"command" if letter in "RQ" else "move": letter}) for letter in played]
        for path, fields in forms:
            sent = requests.post(path, form=fields | {"csrf_token": token}, max_redirects=0)
            assert sent.status == 303
        self.page.goto("/")
        self.posts.clear()

    def play_daily(self):
        """Cross today's bridge with no fall, and wait for the result."""
        self.page.goto("/daily")
        self.follow("#daily button")
        self.type(world.todays_bridge)
        self.page.wait_for_selector("#result")

    def intercept(self, handler, **options):
        """Hand the requests for the game's screen to `handler`."""
        self.page.route("**/", handler, **options)
        self.page.wait_for_timeout(100)  # The page takes the rule up a moment later.

    def button(self, letter):
        return self.page.locator(f"#controls button[value={letter}]")

    def pane(self, side, step):
        return self.page.locator(f"#bridge [data-side={side}] td").nth(step - 1)

    def listen(self):
        """Return a function that gives all that has been announced since."""
        self.page.evaluate("""() => {
            window.heard = [];
            const hear = (change) => heard.push(change.addedNodes[0].textContent.trim());
            new MutationObserver((changes) => changes.forEach(hear))
                .observe(document.querySelector("#announcer"), { childList: true });
        }""")
        return lambda: self.page.evaluate("() => heard")

    def click(self, letters):
        """Click each button and wait for its answer."""
        for letter in letters:
            with self.answered():
                self.button(letter).click()

    def press(self, letters):
        """The same without a pointer, so that nothing is scrolled."""
        for letter in letters:
            with self.answered():
                self.button(letter).dispatch_event("click")

    @contextmanager
    def answered(self):
        turn = self.page.get_attribute("#controls [name=turn]", "value")
        yield
        # This looks in every frame. Waiting for a selector backs off to twice a second.
        is_gone = "(selector) => !document.querySelector(selector)"
        self.page.wait_for_function(is_gone, arg=f"#controls [value='{turn}']")
        self.page.wait_for_load_state()

    def type(self, letters, delay=0):
        self.page.keyboard.type(letters.lower(), delay=delay)

    def expect_grid(self, upper, lower):
        marks = [mark.strip(".") for mark in upper + lower]
        expect(self.page.locator("#bridge td")).to_have_text(marks, timeout=15_000)

    def expect_path(self, moves, length):
        """Expect these moves to have held, and nothing else."""
        rows = ("".join(".O"[move == side] for move in moves) for side in "UD")
        self.expect_grid(*(row.ljust(length, ".") for row in rows))

    def resize(self, width, height, text=100):
        """Change the window and the size of its text, and go to the top of the page."""
        self.set_text_size(text)
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("() => scrollTo(0, 0)")

    def set_text_size(self, percent):
        """Change the browser's own font size, as its settings do."""
        sizes = {"standard": 16 * percent // 100, "fixed": 13 * percent // 100}
        self.devtools.send("Page.setFontSizes", {"fontSizes": sizes})

    @contextmanager
    def cookies_blocked(self):
        """No cookie is kept, as when the browser's settings refuse them."""

        def without_cookies(route):
            response = route.fetch()
            self.page.context.clear_cookies()
            route.fulfill(status=response.status, body=response.body(), content_type="text/html")

        def is_a_page(url):
            return "/static/" not in url

        self.page.route(is_a_page, without_cookies)
        yield
        self.page.unroute(is_a_page)

    def expect_posts(self, count):
        self.page.wait_for_timeout(300)  # long enough for a request that should not come
        assert len(self.posts) == count

    def slow_down(self, latency_ms):
        self.devtools.send("Network.enable")
        self.devtools.send(
            "Network.emulateNetworkConditions",
            {
                "offline": False,
                "latency": latency_ms,
                "downloadThroughput": -1,
                "uploadThroughput": -1,
            },
        )
