"""An error gets a page that helps, and the game is as it was."""

from urllib.parse import urlencode

import pytest
from flask import Flask

from bridge_web import create_app

from ..support.generated import FORM
from ..support.visitor import Visitor
from ..support.world import KEY, OTHER_KEY, world


def assert_error_page(page, status, heading):
    assert page.status == status
    assert heading in page.text("h1")
    assert page.has("link[rel=stylesheet]")
    assert page.has("main a[href='/']")
    assert "Set-Cookie" not in page.response.headers


def test_404(crossing):
    assert_error_page(crossing.open("/missing"), 404, "찾을 수 없습니다")


def test_405(crossing):
    page = crossing.open("/records", "POST")
    assert_error_page(page, 405, "열 수 없는 주소")
    assert "GET" in page.response.headers["Allow"]


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(16384, 422), (16385, 413), (100_000, 413)])
def test_a_body_over_16_kb_is_refused(crossing, size, status, is_chunked):
    body = urlencode(crossing.page.form()[1] | {"move": ""}).ljust(size, "U")
    # This is how gunicorn and granian hand over a chunked body.
    chunked = {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input_terminated": True}
    options = {"environ_overrides": chunked} if is_chunked else {}
    page = crossing.open("/", "POST", data=body, content_type=FORM, **options)
    assert page.status == status
    if status == 413:
        assert_error_page(page, 413, "너무 깁니다")


def test_a_fault_gets_a_page_and_a_log_without_secrets(crossing, friend, caplog):
    link = friend.play("UUU", "UUU").link
    broken = crossing.moved_to(create_app({"SECRET_KEY": KEY}, clock=lambda: 1 / 0))
    assert_error_page(broken.open(link), 500, "문제가 생겼습니다")
    assert "ZeroDivisionError" not in broken.page.response.text
    assert link not in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert KEY not in caplog.text
    assert crossing.cookie not in caplog.text


def test_a_whole_link_that_the_key_cannot_open_is_not_called_cut_short(player):
    link, records = player.play("UDD", "UDD").link, player.transfer_link()
    elsewhere = Visitor(world.app(SECRET_KEY=OTHER_KEY), **{"Accept-Language": "en"})
    for whole in link, link + ").", records:
        assert "key" in elsewhere.open(whole).text()
        assert "cut short" not in elsewhere.page.text()
    assert "cut short" in elsewhere.open(link[:-1] + ").").text()


def test_the_language_switch_ignores_an_error_that_it_does_not_know(app):
    response = app.test_client().get("/language/en?next=/records&error=bogus")
    assert response.status_code == 303
    assert response.location == "/records"


def test_a_link_in_lower_case_is_said_to_be_altered(player):
    player.headers["Accept-Language"] = "en"
    for link in player.play("UDD", "UDD").link, player.transfer_link():
        assert "may have been altered" in player.open(link.lower()).text()


def test_the_app_is_stock_flask_so_no_deprecated_method_is_overridden(app):
    assert type(app) is Flask
