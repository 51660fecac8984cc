"""What only the game needs stops at the game's routes, and the rest is stock Flask."""

import time
from datetime import timedelta
from io import BytesIO

import pytest
from flask import Blueprint, render_template_string, request, send_file, session, url_for
from flask_wtf import FlaskForm
from wtforms import PasswordField, SelectField

from bridge_web.web.security import csrf

from ..support.generated import FORM
from ..support.paths import STATIC
from ..support.visitor import COOKIE
from ..support.world import world


@pytest.fixture
def app():
    """A new app for each test, since routes cannot be added once it has answered a request."""
    return world.app()


@pytest.mark.parametrize("reads_the_session", [False, True])
def test_a_cacheable_page_varies_by_cookie_if_it_read_the_session(app, player, reads_the_session):
    @app.get("/me")
    def me():
        name = session.get("name", "") if reads_the_session else ""
        return name, {"Cache-Control": "max-age=60"}

    player.start("UDD")
    response = player.client.get("/me")
    assert response.headers["Cache-Control"] == "max-age=60"
    assert ("Cookie" in response.vary) == reads_the_session


def test_a_views_own_vary_is_kept(app, player):
    app.add_url_rule("/mine", view_func=lambda: ("", {"Vary": "Origin"}))
    assert {"Origin", "Cookie"} <= set(player.client.get("/mine").vary)


@pytest.fixture
def pass_minutes(app, player, monkeypatch):
    """A player has a result, and a login that lasts for 30 minutes."""
    app.config["PERMANENT_SESSION_LIFETIME"] = timedelta(minutes=30)
    app.add_url_rule("/login", "login", lambda: session.update(user_id="7") or "")
    app.add_url_rule("/who", "who", lambda: session.get("user_id", "nobody"))
    player.play("UDD", "UDD")
    player.client.get("/login")

    def pass_minutes(minutes):
        later = time.time() + 60 * minutes
        monkeypatch.setattr(time, "time", lambda: later)

    return pass_minutes


@pytest.mark.parametrize(
    ("minutes", "who"), [(29, "7"), (31, "nobody"), (5 * 525_600, "nobody"), (-60, "nobody")]
)
def test_past_the_lifetime_a_login_ends_and_the_records_stay(player, pass_minutes, minutes, who):
    assert player.client.get_cookie(COOKIE).max_age > 365 * 24 * 3600
    pass_minutes(minutes)
    assert player.client.get("/who").text == who
    assert player.open("/records").totals == [1, 1, 0, 0]
    # Playing signs the cookie afresh, which must not bring the login back.
    player.start("UDD")
    assert player.client.get("/who").text == who


def test_logging_in_again_begins_a_new_lifetime(player, pass_minutes):
    pass_minutes(20)
    player.client.get("/login")
    pass_minutes(20)
    assert player.client.get("/who").text == "7"


@pytest.mark.parametrize("has_hook_always_run", [True, False])
def test_a_hook_that_makes_the_session_permanent_costs_no_move(app, player, has_hook_always_run):
    is_hook_on = has_hook_always_run

    @app.before_request
    def make_permanent():
        if is_hook_on:
            session.permanent = True

    player.play("UDD", "U")
    is_hook_on = True
    for path in "/", "/records", "/new", "/daily", "/healthz", "/favicon.ico":
        assert "Set-Cookie" not in player.client.get(path).headers, path
    assert player.press("D").grid == ["O..", ".O."]


@pytest.mark.parametrize("folder", ["the game's", "/static/0123456789", "/admin/static"])
def test_a_static_file_sets_no_cookie_whatever_a_hook_does_to_the_session(app, player, folder):
    app.register_blueprint(Blueprint("admin", __name__, STATIC), url_prefix="/admin")
    app.before_request(lambda: session.update(visits=session.get("visits", 0) + 1))
    path = folder if folder.startswith("/") else app.static_url_path
    with player.client.get(f"{path}/icon.svg") as response:
        assert response.status_code == 200
        assert "Set-Cookie" not in response.headers
        assert "Cookie" not in response.vary


@pytest.mark.parametrize(
    ("limit", "path", "size", "status"),
    [
        (None, "/upload", 3, 200),
        (None, "/upload", 20_000, 413),
        (100_000, "/upload", 90_000, 200),
        (100_000, "/upload", 100_001, 413),
        (1000, "/upload", 2000, 413),
        (100_000, "/", 3, 400),
        (100_000, "/", 20_000, 413),
    ],
)
def test_an_owners_limit_is_for_their_pages_and_the_game_keeps_its_own(limit, path, size, status):
    app = world.app(MAX_CONTENT_LENGTH=limit, WTF_CSRF_ENABLED=False)
    app.add_url_rule("/upload", "upload", lambda: request.files["file"].read(), methods=["POST"])
    response = app.test_client().post(path, data={"file": (BytesIO(b"a" * size), "a.txt")})
    assert response.status_code == status
    assert status != 200 or len(response.data) == size


READERS = {
    "get_data": lambda: request.get_data(),
    "form": lambda: "text=" + request.form["text"],
    "stream": lambda: request.stream.read(),
}


def post_to(app, view, size, is_chunked):
    """Return the body that was sent, and the view's answer."""
    app.add_url_rule("/hook", "hook", csrf.exempt(view), methods=["POST"])
    body = b"text=".ljust(size, b"a")
    # This is how granian and Flask's own server hand over a body.
    environ = {"wsgi.input_terminated": True}
    if is_chunked:
        environ |= {"HTTP_TRANSFER_ENCODING": "chunked", "CONTENT_LENGTH": ""}
    options = {"content_type": FORM, "environ_overrides": environ}
    return body, app.test_client().post("/hook", data=body, **options)


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("is_chunked", [False, True], ids=["sized", "chunked"])
@pytest.mark.parametrize(
    ("limit", "size", "status"),
    [
        (None, 16_384, 200),
        (None, 16_385, 413),
        (None, 20_000, 413),
        (20_000, 20_000, 200),
        (20_000, 20_001, 413),
    ],
)
def test_an_owners_view_gets_a_whole_body_or_none(reader, is_chunked, limit, size, status):
    body, response = post_to(world.app(MAX_CONTENT_LENGTH=limit), READERS[reader], size, is_chunked)
    assert response.status_code == status
    assert status == 413 or response.data == body


@pytest.mark.parametrize("is_chunked", [False, True], ids=["sized", "chunked"])
def test_a_view_cannot_raise_the_limit_by_itself(app, is_chunked):
    def view():
        request.max_content_length = 100_000
        return request.get_data()

    _, response = post_to(app, view, 20_000, is_chunked)
    assert response.status_code == 413


def test_a_views_own_policy_takes_the_place_of_the_games(app, player):
    app.add_url_rule("/map", view_func=lambda: ("", {"Content-Security-Policy": "img-src *"}))
    assert player.client.get("/map").headers.getlist("Content-Security-Policy") == ["img-src *"]


def test_a_file_that_a_view_sends_is_not_kept_for_a_year(app, player):
    app.add_url_rule("/bill", view_func=lambda: send_file(BytesIO(b"a"), "application/pdf"))
    assert player.client.get("/bill").headers["Cache-Control"] == "no-cache"


LOGIN_PAGE = """
{% extends "base.html" %}
{% import "partials/forms.html" as forms %}
{% block title %}Log in{% endblock %}
{% block main %}
<h1>{{ address }}</h1>
{{ forms.field(form, form.team) }}
{{ forms.field(form, form.password, autocomplete="current-password", maxlength=false) }}
{% endblock %}
"""


@pytest.fixture
def login_page(app):
    class LoginForm(FlaskForm):
        team = SelectField("Team", choices=["glass"])
        password = PasswordField("Password")

    @app.get("/login")
    def login():
        return render_template_string(LOGIN_PAGE, form=LoginForm(), address=url_for("login"))


@pytest.mark.usefixtures("login_page")
def test_a_field_takes_its_own_autocomplete(player):
    page = player.open("/login")
    assert [field["autocomplete"] for field in page.soup.select("[autocomplete]")] == [
        "current-password"
    ]
    assert player.open().has("#length[autocomplete=off]")
    assert player.start("UDD").has("#answer[autocomplete=off]")
    assert player.press("UDD").has("#nickname[autocomplete=off]")


@pytest.mark.usefixtures("login_page")
def test_an_owners_page_has_no_script_of_the_games_and_its_query_is_its_own(player):
    as_an_api_client = {"Prefer": "return=representation"}
    page = player.open("/login?language=en&notice=stale&typed=1", headers=as_an_api_client)
    assert not page.has("script, #notice, [http-equiv], a[href*=typed]")
    assert page.soup.html["lang"] == "ko"
    assert page.text("h1") == "/login"
    switch = page.soup.select_one("[hreflang=en]")["href"]
    player.clear_cookies()
    assert player.client.get(switch).location == "/login"
