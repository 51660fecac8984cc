"""A friend's link, opened with an empty cache."""

from playwright.sync_api import expect

from ..support.tab import PHONE
from ..support.visitor import group_link

BOXES = """() => [...document.querySelectorAll("body *")].map(
    (part) => JSON.stringify(part.getBoundingClientRect()))"""


def test_it_is_painted_before_its_scripts_and_nothing_moves_when_they_come(open_tab):
    tab = open_tab(**PHONE)
    page, held = tab.page, []
    page.route("**/scripts/main.js", lambda route: held.append(route))
    page.goto(group_link("UDD"), wait_until="commit")
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length")
    before = page.evaluate(BOXES)
    assert page.get_attribute("html", "class") is None
    held[0].continue_()
    expect(page.locator("html.script")).to_be_attached()
    assert page.evaluate(BOXES) == before


def test_it_can_be_accepted_before_its_scripts_have_come(open_tab):
    tab = open_tab(**PHONE)
    tab.page.route("**/scripts/main.js", lambda route: None, times=1)
    tab.page.goto(group_link("UDD"), wait_until="commit")
    tab.follow("#accepting button")
    tab.click("UDD")
    expect(tab.page.locator("#standings")).to_have_css("border-collapse", "collapse")
