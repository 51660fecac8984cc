"""Saving, sharing and catching up move nothing from under a finger."""

from urllib.parse import urlsplit

import pytest
from flask import flash
from playwright.sync_api import expect

from ..support.chromium import serving
from ..support.tab import centre, come_back_to, phone
from ..support.world import world

TO_THE_END = "() => scrollTo(0, document.body.scrollHeight)"


@pytest.fixture(scope="module")
def address():
    """On loopback, a line about the link appears with the share text, and could hide a slide."""
    app = world.app()
    app.add_url_rule("/thanks", view_func=lambda: flash("Thanks") or "")

    def under_a_public_name(environ, start_response):
        return app(environ | {"HTTP_HOST": "bridge.example.org"}, start_response)

    with serving(under_a_public_name) as address:
        yield address


@pytest.mark.parametrize("was_refused", [False, True], ids=["at once", "after a refusal"])
@pytest.mark.parametrize("is_preview_open", [False, True], ids=["first copy", "later copy"])
def test_at_the_end_of_the_page_a_second_tap_on_copy_finds_copy(
    open_tab, set_time, is_preview_open, was_refused
):
    tab = open_tab(locale="en-GB", permissions=["clipboard-write"], **phone(360, 640))
    tab.expects_failed_requests = True
    page = tab.page
    tab.play_daily()
    set_time("2030-03-02T12:00+09:00")
    tab.start("UUU", played="UUU")
    expect(page.locator(".next [action='/daily']")).to_be_visible()
    if is_preview_open:
        page.click("#show-preview")
    page.click("#name summary")
    if was_refused:
        page.fill("#nickname", "123456789")
        page.press("#nickname", "Enter")
        expect(page.get_by_role("alert")).to_be_visible()
    page.fill("#nickname", "Brad")
    page.evaluate(TO_THE_END)
    assert page.evaluate("() => scrollY") > 0
    copy = centre(page.locator("#copy"))
    tab.posts.clear()
    for _ in range(2):
        tab.touch(*copy)
        expect(page.locator("#copy-status")).to_contain_text("Copied")
        assert centre(page.locator("#copy")) == copy
    tab.expect_posts(1)
    expect(page.locator("#name summary")).to_have_text("Nickname: Brad")


@pytest.mark.parametrize("how", ["coming back", "saving a nickname"])
def test_an_owners_flash_takes_the_place_of_the_notice_beside_share(tab, how):
    page = tab.page
    tab.play_daily()
    page.goto("/?notice=stale")
    page.context.request.get("/thanks")
    if how == "coming back":
        come_back_to(page)
    else:
        page.fill("#nickname", "도윤")
        page.press("#nickname", "Enter")
    expect(page.locator("#notices .message")).to_have_text(["Thanks"])


@pytest.mark.parametrize(
    ("path", "width"), [("/?notice=stale", 390), ("/", 1366), ("/daily", 320), ("own link", 390)]
)
def test_share_and_copy_stay_where_they_are_while_the_page_is_open(open_tab, path, width):
    tab = open_tab(viewport={"width": width, "height": 1200}, permissions=["clipboard-write"])
    tab.expects_failed_requests = True
    page = tab.page
    page.add_init_script("navigator.share = async () => {};")
    tab.play_daily()
    link = urlsplit(page.get_attribute("#challenge", "href")).path
    page.goto(link if path == "own link" else path)

    def places():
        boxes = [page.locator(button).bounding_box() for button in ("#send-result", "#copy")]
        return boxes, [button.bounding_box()["height"] for button in page.locator("#again").all()]

    def copy_as(name):
        page.fill("#nickname", name)
        page.click("#copy")
        expect(page.locator("#nickname")).to_have_attribute("value", name)

    first = places()
    for name in "123456789", "도윤":
        copy_as(name)
        assert places() == first, name

    page.goto(link if path == "own link" else path)
    expect(page.locator("#nickname")).to_have_value("도윤")
    assert places() == first
    copy_as("")
    assert places() == first


@pytest.mark.parametrize("path", ["/?notice=stale", "/daily?notice=daily"])
def test_coming_back_from_the_share_sheet_leaves_copy_where_it_was(open_tab, set_time, path):
    tab = open_tab(viewport={"width": 390, "height": 1200})
    page = tab.page
    tab.play_daily()
    page.goto(path)
    first = page.locator("#copy").bounding_box()
    page.fill("#nickname", "도윤")
    page.press("#nickname", "Enter")
    expect(page.locator("#nickname")).to_have_attribute("value", "도윤")
    set_time("2030-03-01T15:00+09:00")
    come_back_to(page)
    expect(page.locator("#countdown")).to_contain_text("9시간")
    expect(page.locator(".beside-share #nickname")).to_have_value("도윤")
    assert page.locator("#copy").bounding_box() == first
