"""Whatever arrives, the answer is a page that helps, and the game is as it was."""

import re
from urllib.parse import urlencode

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from werkzeug.test import create_environ, run_wsgi_app

from bridge_web import create_app

from ..support.generated import FORM, MULTIPART, Generator
from ..support.visitor import COOKIE, CSRF_COOKIE, Visitor
from ..support.world import KEY, world

header_text = st.text(st.characters(min_codepoint=32, max_codepoint=255))


@pytest.fixture
def crossing(player):
    """A player on step 2, whose game must come through the test untouched."""
    player.play("UDD", "U")
    cookie = player.cookie
    yield player
    assert player.cookie == cookie


def assert_error_page(page, status, heading):
    assert page.status == status
    assert heading in page.text("h1")
    assert page.has("link[rel=stylesheet]")
    assert page.has("main a[href='/']")
    assert "Set-Cookie" not in page.response.headers


@pytest.mark.parametrize("token", [None, "", "forged", "é"])
@pytest.mark.parametrize("path", ["/", "/new", "/daily", "/records/reset", "/c/", "/t/"])
def test_every_form_needs_its_csrf_token(crossing, friend, path, token):
    path = {"/c/": friend.play("UUU", "UUU").link, "/t/": friend.transfer_link()}.get(path, path)
    page = crossing.send((path, crossing.page.form()[1]), move="D", length="5", csrf_token=token)
    assert (page.status, page.notice) == (400, "not-done")


def test_another_players_token_is_refused(crossing, friend):
    token = friend.open().form()[1]["csrf_token"]
    assert crossing.send(crossing.page.form(), move="D", csrf_token=token).status == 400


def in_english(player):
    return player.open(player.page.soup.select_one("[hreflang=en]")["href"])


def test_with_cookies_blocked_the_advice_leads_to_the_challenge(player, friend):
    link = friend.play("UDD", "UDD").link
    form = player.open(link).form()
    player.clear_cookies()
    page = player.send(form)
    assert (page.status, page.text("h1")) == (400, "쿠키가 필요합니다")
    assert in_english(player).text("h1") == "The game needs a cookie"
    player.clear_cookies()
    invitation = player.open(player.page.soup.select_one("main a")["href"])
    assert player.send(invitation.form()).text("#kind") == "Challenge"


def test_once_cookies_are_allowed_sending_again_gives_the_form_back(player):
    form = player.open().form()
    player.clear_cookies()
    player.send(form, length="5")
    assert player.send(player.send(form, length="5").form(), length="5").screen == "crossing"


@pytest.mark.parametrize("cleared", [[COOKIE], [COOKIE, CSRF_COOKIE]])
def test_a_cookie_cleared_mid_game_is_not_called_blocked(player, cleared):
    player.play("UDD", "U")
    for name in cleared:
        player.client.delete_cookie(name)
    page = player.answer("D")
    assert (page.notice, page.screen) == ("lost", "start")
    assert player.send(page.form(), length="3").screen == "crossing"


@pytest.mark.parametrize("field", ["length", "preset"])
def test_the_first_of_two_first_visit_tabs_gets_its_form_back(player, field):
    first_tab = player.open().form()
    player.clear_cookies()  # both tabs asked before either had a cookie
    player.open()
    page = player.send(first_tab, rule="checkpoint", **{field: "10"})
    assert page.notice == "not-done"
    assert page.has("#length[value='10']")
    assert page.has("[value=checkpoint][checked]")
    assert player.send(page.form(), length="10").screen == "crossing"


@pytest.mark.parametrize(
    ("path", "options", "heading"),
    [
        ("/c/cut", {}, "This challenge link does not work"),
        ("/t/cut", {}, "This records link does not work"),
        ("/missing", {}, "There is no such page"),
        ("/records", {"method": "POST"}, "This address cannot be used that way"),
        ("/", {"method": "POST", "data": "U" * 20_000}, "That was too much to send"),
    ],
)
def test_switching_language_keeps_the_explanation(crossing, path, options, heading):
    crossing.open(path, **options)
    assert in_english(crossing).text("h1") == heading


@pytest.mark.parametrize("path", ["/records", "/new", "/daily"])
def test_a_trailing_slash_is_the_same_page(player, path):
    assert player.open(f"{path}/").text("h1") == player.open(path).text("h1")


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


@pytest.mark.parametrize("body", [{"move": "D"}, {"move": 5}, [1], None, "text"])
def test_json_is_not_a_form(crossing, body):
    assert crossing.open("/", "POST", json=body).status == 400


@pytest.mark.parametrize(
    ("disposition", "status"),
    [
        ('; name="extra"', 422),
        ("", 400),
        ('; name="move"; filename="a"', 400),
        ("; filename=a", 400),
    ],
)
def test_a_multipart_body_may_hold_only_named_text(crossing, disposition, status):
    parts = {f'; name="{name}"': value for name, value in crossing.page.form()[1].items()}
    body = "".join(
        f"--x\r\nContent-Disposition: form-data{head}\r\n\r\n{value}\r\n"
        for head, value in (parts | {disposition: "D"}).items()
    )
    assert crossing.open("/", "POST", data=body + "--x--", content_type=MULTIPART).status == status


def test_generated_requests_reach_every_answer_but_a_500():
    assert set(Generator(seed=0).run(3000)) == {200, 303, 400, 403, 404, 405, 413, 422}


@given(st.sampled_from([("/", "move"), ("/new", "length"), ("/new", "preset")]), st.binary())
@example(("/", "move"), b"\xff\xfe")
@example(("/new", "length"), b"%ff%ed%a0%80%00")
def test_any_bytes_in_a_field_are_refused(crossing, target, typed):
    path, field = target
    body = urlencode(crossing.open(path).form()[1] | {field: "?"}).encode() + typed
    assert crossing.open(path, "POST", data=body, content_type=FORM).status in (400, 422)


@given(st.text() | st.text("0123456789５ ", max_size=3))
def test_any_text_is_a_length_or_a_refusal(app, typed):
    player = Visitor(app)
    page = player.send(player.open().form(), length=typed)
    if typed.strip().isdecimal() and 3 <= int(typed) <= 20:
        assert page.grid == ["." * int(typed)] * 2
    else:
        assert page.status == 422


@given(header_text | st.sampled_from(["multipart/form-data", "multipart/form-data; boundary=x"]))
def test_any_content_type_is_handled(crossing, content_type):
    page = crossing.open("/", "POST", data=b"--x\r\n\xff", content_type=content_type)
    assert page.status == 400


@given(st.sampled_from(["Accept-Language", "Accept-Encoding", "Referer", "Range"]), header_text)
@example("Referer", "https://[")
@example("Accept-Language", "ko;q=nan,;;,=,en;q=1e999")
def test_odd_headers_do_not_stop_a_move(app, name, value):
    player = Visitor(app)
    action, fields = player.start("UUU").form()
    options = {"headers": {name: value}, "base_url": "https://localhost"}
    assert player.client.post(action, data=fields | {"move": "U"}, **options).status_code == 303
    assert player.client.get("/", **options).status_code == 200


@given(header_text)
@example("a" * 300)
@example("a..b")
@example("xn--")
@example("localhost:99999")
@example("[::1")
def test_an_odd_host_is_served_or_refused(app, player, host):
    if not player.cookie:
        player.play("UUU", "DQ")  # the result is the page that uses the host
    environ = create_environ(headers={"Cookie": f"{COOKIE}={player.cookie}"})
    body, status, _ = run_wsgi_app(app, environ | {"HTTP_HOST": host}, buffered=True)
    assert status[:3] in ("200", "400")
    assert b":///" not in b"".join(body)


@given(st.text())
@example("//example.org")
@example("/\\example.org")
@example("/\t/example.org")
@example("https://example.org")
def test_no_redirect_leaves_the_site(app, target):
    location = app.test_client().get("/language/en", query_string={"next": target}).location
    assert re.fullmatch(r"/([\w%.~-][\w%.~/-]*)?", location)


def test_doubled_slashes_do_not_redirect(player):
    assert player.open("/records//reset").status == 404


@pytest.mark.parametrize("target", ["/" + "a" * 32_000, "/" + "가" * 200], ids=["long", "quoted"])
def test_an_overlong_way_back_leads_to_the_game(app, target):
    assert app.test_client().get("/language/en", query_string={"next": target}).location == "/"


@pytest.mark.parametrize("host", ["my_game.lan", "bridge_web:8000", "a:99999"])
def test_a_host_that_cannot_be_in_a_link_is_explained_and_gives_none(app, player, host):
    player.play_daily()
    for path in "/", "/daily", "/records":
        environ = create_environ(path, headers={"Cookie": f"{COOKIE}={player.cookie}"})
        html = b"".join(run_wsgi_app(app, environ | {"HTTP_HOST": host})[0]).decode()
        assert "밑줄(_) 없이" in html
        assert not re.search('id="(challenge|transfer)"|og:url|og:image|:///', html)
    listed = world.app(TRUSTED_HOSTS=[host])
    assert (
        "밑줄(_) 없이" in b"".join(run_wsgi_app(listed, environ | {"HTTP_HOST": host})[0]).decode()
    )


@pytest.mark.parametrize("is_proxied", [False, True])
def test_where_cookies_need_https_the_advice_says_so(is_proxied):
    player = Visitor(world.app(BEHIND_TLS_PROXY=is_proxied))
    form = player.open().form()
    player.clear_cookies()
    assert ("HTTPS가 필요" in player.send(form, length="3").text()) == is_proxied
