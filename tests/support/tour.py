"""A visit to every screen."""

from .strategies import OTHER
from .tab import LONG
from .visitor import todays_bridge


def tour(tab):
    """Yield the name of each screen while it is showing."""
    tab.expects_failed_requests = True
    page, todays = tab.page, todays_bridge()

    def send(selector):
        with page.expect_navigation():
            page.press(selector, "Enter")

    page.goto("/records")
    yield "records-empty"
    page.goto("/daily")
    yield "daily-open"
    page.goto("/")
    yield "start"
    page.fill("#length", "21")
    send("#length")
    yield "start-refused"
    tab.start("UDD")
    yield "short-first"
    tab.press("UU")
    yield "short-fallen"
    tab.press("RUDD")
    yield "short-won"
    tab.start(LONG, "checkpoint")
    tab.press(LONG[:10])
    yield "long-crossing"
    page.goto("/?notice=stale")
    yield "long-stale"
    page.press("#typed summary", "Enter")
    page.fill("#answer", "u")
    page.press("#answer", "Enter")
    page.wait_for_selector("[role=alert]")
    yield "typed-refused"
    page.goto("/")
    tab.press("U")
    yield "long-fallen"
    tab.press("R" + LONG[10:])
    yield "long-won"
    link = page.get_attribute("#challenge", "href")
    page.goto("/new")
    send("#daily button")
    tab.press(OTHER[todays[0]])
    yield "daily-fallen"
    page.goto("/new")
    yield "start-leaving"
    page.goto(link)
    yield "invitation-played"
    page.goto("/")
    tab.press("R" + todays)
    yield "daily-won"
    daily_link = page.get_attribute("#challenge", "href")
    page.goto("/daily")
    yield "daily-played"
    page.goto("/records")
    yield "records"
    page.goto(page.get_attribute("#transfer", "href"))
    yield "transfer"
    page.goto("/records/reset")
    yield "reset"
    page.goto(link[:-5])
    yield "error"
    page.context.clear_cookies()
    page.context.add_cookies([{"name": "bridge_web", "value": "unreadable", "url": link}])
    page.goto(daily_link)
    yield "invitation-unreadable"
    page.context.clear_cookies()
    page.goto(link)
    yield "invitation"
    send("form button")
    tab.press(LONG[:18] + "UQ")
    yield "versus-quit"
