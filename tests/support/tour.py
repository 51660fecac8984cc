"""A visit to every screen."""

from .strategies import OTHER
from .tab import LONG
from .visitor import group_link
from .world import world


def tour(tab):
    """Yield the name of each screen while it is showing."""
    tab.expects_failed_requests = True
    page, todays, link = tab.page, world.todays_bridge, group_link(LONG)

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
    page.press("#show-preview", "Enter")
    yield "won-preview"
    page.goto("/?notice=stale")
    yield "won-stale"
    page.press("#name summary", "Enter")
    page.fill("#nickname", "123456789")
    page.press("#nickname", "Enter")
    page.wait_for_selector("[role=alert]")
    yield "nickname-refused"
    tab.start(LONG, "checkpoint")
    yield "long-first"
    tab.press(LONG[:10])
    yield "long-crossing"
    page.goto("/?notice=updated")
    yield "long-halted"
    send("#resume")
    page.press("#type-it", "Enter")
    yield "typed"
    page.fill("#answer", "u")
    page.press("#answer", "Enter")
    page.wait_for_selector("[role=alert]")
    yield "typed-refused"
    page.press("#use-buttons", "Enter")
    page.goto("/")
    tab.press("U")
    yield "long-fallen"
    tab.press("R" + LONG[10:])
    yield "long-won"
    page.goto("/new")
    send("#daily button")
    tab.press(todays[:4] + OTHER[todays[4]] + "R" + OTHER[todays[0]])
    yield "daily-fallen"
    page.goto("/new")
    yield "start-leaving"
    page.goto("/")
    tab.press("R" + todays)
    yield "daily-won"
    page.goto("/daily")
    yield "daily-played"
    world.set_time("2030-03-02T09:00+09:00")
    page.goto("/")
    yield "returning"
    page.goto(link)
    yield "invitation"
    send("form button")
    yield "challenge-first"
    tab.press(LONG[:19] + "D")
    yield "challenge-fallen"
    tab.button("Q").dispatch_event("click")
    yield "challenge-asking"
    tab.press("Q")
    yield "challenge-quit"
    page.goto(link)
    yield "invitation-played"
    page.goto(group_link(world.todays_bridge, is_daily=True))
    send("form button")
    tab.press(OTHER[world.todays_bridge[0]] + "R" + world.todays_bridge)
    yield "group-won"
    page.fill("#nickname", "도윤")
    page.press("#nickname", "Enter")
    page.wait_for_selector("#nickname[value='도윤']")
    page.reload()
    yield "group-named"
    yesterdays = page.get_attribute("#challenge", "href")
    page.goto("/daily")
    yield "daily-group"
    page.goto("/records")
    yield "records"
    page.press("#moving summary", "Enter")
    yield "records-moving"
    world.set_time("2030-03-03T09:00+09:00")
    page.goto(yesterdays)
    yield "next-morning"
    world.set_time("2030-03-04T09:00+09:00")
    missed = group_link(world.todays_bridge, is_daily=True)
    world.set_time("2030-03-05T09:00+09:00")
    page.goto(missed)
    yield "missed-day"
    page.goto("/records")
    page.goto(page.get_attribute("#transfer", "href"))
    yield "transfer"
    page.goto("/records/reset")
    yield "reset"
    page.goto(link[:-5])
    yield "error"
    page.context.add_cookies(
        [{"name": "bridge_web", "value": "?", "domain": "127.0.0.1", "path": "/"}]
    )
    page.goto("/new")
    yield "start-unreadable"
    send("[name=preset]")
    yield "replace"
    send("button.danger")
    yield "replace-refused"
