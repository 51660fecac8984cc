"""What Flask's tutorial teaches works here, in a view that a reader adds."""

import re
from textwrap import dedent

import flask_babel
import pytest
from flask import Flask, abort, flash, redirect, render_template_string, request, session
from flask.views import MethodView
from flask_wtf import FlaskForm
from jinja2 import ChoiceLoader, DictLoader
from wtforms import StringField
from wtforms.validators import InputRequired

from bridge_web import create_app
from bridge_web.formats import game_cookie
from bridge_web.seal import Seal
from bridge_web.web import cookies, i18n, store

from ..support.paths import DOCS, ROOT
from ..support.visitor import CSRF_COOKIE, Page, Visitor
from ..support.world import KEY, world

PAGE_WITH_A_FORM = """
{% extends "base.html" %}
{% import "partials/forms.html" as forms %}
{% block title %}Team{% endblock %}
{% block main %}
<h1>Team</h1>
{% call forms.post(form, "/team") %}{{ forms.field(form, form.team) }}{% endcall %}
{% endblock %}
"""
MARKUP = "<i>x</i>"


def page_of(main):
    title = "{% block title %}Mine{% endblock %}"
    return '{% extends "base.html" %}' + title + "{% block main %}" + main + "{% endblock %}"


def code_under(heading):
    section = (DOCS / "developing.md").read_text("utf-8").partition(f"## {heading}\n")[2]
    return [dedent(block) for block in re.findall(r"```\w+\n(.+?) *```", section, re.DOTALL)]


@pytest.fixture
def app():
    """A new app for each test, since routes cannot be added once it has answered a request."""
    return world.app()


def assert_can_play(player):
    assert not player.open().has("#unreadable")
    assert player.play("UDD", "UDD").screen == "won"


def test_a_view_can_flash_to_a_visitor_who_has_not_played(app, player):
    @app.get("/thanks")
    def thanks():
        flash("Thanks")
        return redirect("/")

    assert "Thanks" in player.client.get("/thanks", follow_redirects=True).text
    assert "Thanks" not in player.open().text()
    assert_can_play(player)


def test_a_view_can_keep_its_own_value_in_the_session(app, player):
    @app.get("/count")
    def count():
        session["x"] = session.get("x", 0) + 1
        return str(session["x"])

    assert player.client.get("/count").text == "1"
    assert_can_play(player)
    assert player.client.get("/count").text == "2"


def test_a_session_transaction_works_on_a_new_client(player):
    with player.client.session_transaction() as stored:
        stored["x"] = 1
    assert_can_play(player)
    with player.client.session_transaction() as stored:
        assert stored["x"] == 1


def test_any_form_is_drawn_by_the_macros_and_validates(app, player):
    class TeamForm(FlaskForm):
        team = StringField("Team", validators=[InputRequired("Name a team.")])

    @app.route("/team", methods=["GET", "POST"])
    def team():
        form = TeamForm()
        if form.validate_on_submit():
            return redirect("/records", 303)
        return render_template_string(PAGE_WITH_A_FORM, form=form), 422 if form.errors else 200

    form = player.open("/team").form()
    assert player.send(form, team="").error == "[ERROR] Name a team."
    assert player.send(form, team="Glass").text("h1") == "기록"


@pytest.mark.parametrize("methods", [["POST"], ["GET", "POST"]])
def test_a_new_post_route_needs_the_csrf_token(app, player, methods):
    calls = []

    @app.route("/vote", methods=methods)
    def vote():
        calls.append("vote")
        return redirect("/", 303)

    _, hidden = player.open().form()
    assert player.send(("/vote", {})).status == 400
    assert calls == []
    assert player.send(("/vote", hidden)).status == 200
    assert calls == ["vote"]


def test_abort_gives_the_page_for_its_status_with_its_own_words(app, player):
    app.add_url_rule("/team", view_func=lambda: abort(404, "Missing"))
    page = player.open("/team")
    assert page.status == 404
    assert "찾을 수 없습니다" in page.text("h1")
    assert "Missing" in page.text()


def test_a_conflict_of_a_readers_own_does_not_offer_to_erase_the_records(app, player):
    app.add_url_rule("/team", view_func=lambda: abort(409))
    page = player.open("/team")
    assert page.status == 409
    assert not page.has("[name=replace]")


def add_the_motto_page(app):
    view, template = code_under("Add a page with a form")[:2]
    module = {"__name__": "bridge_web.web.views.motto"}
    exec(view, module)
    app.register_blueprint(module["blueprint"])
    app.jinja_loader = ChoiceLoader([app.jinja_loader, DictLoader({"motto.html": template})])


def test_the_manuals_recipe_adds_a_page_with_a_form(app):
    add_the_motto_page(app)
    reader = Visitor(app)
    form = reader.open("/motto").form()
    assert reader.send(form, motto="").error == "[ERROR] Nothing was entered. Write a few words."
    assert reader.send(form, motto="Look down").has("#motto[value='Look down']")
    assert "Saved." in reader.page.text()
    assert_can_play(reader)


def test_the_tutorials_way_to_refill_a_field_works_on_a_get():
    # The tests' own apps are strict about missing names, and the game as it is shipped is not.
    app = create_app({"SECRET_KEY": KEY})
    template = page_of("<h1>[{{ request.form['title'] }}]</h1>")
    app.add_url_rule("/create", view_func=lambda: render_template_string(template))
    assert Visitor(app).open("/create").text("h1") == "[]"


def test_no_name_that_a_view_passes_collides_with_the_layouts(app, player):
    layout = (ROOT / "templates/base.html").read_text("utf-8")
    jinjas_and_flasks = {"self", "request", "url_for", "get_flashed_messages", "_", "none"}
    words = {"today", *re.findall("[a-z_]+", layout)} - jinjas_and_flasks - {"bridge_web_page"}
    names = sorted(word for word in words if len(word) > 3 and word not in ("else", "true"))
    template = page_of("<h1>" + " ".join("{{ " + name + " }}" for name in names) + "</h1>")
    values = {name: number for number, name in enumerate(names)}
    app.add_url_rule("/mine", view_func=lambda: render_template_string(template, **values))
    page = player.open("/mine")
    assert {"page", "today", "screen", "static", "notices", "form"} <= set(names)
    assert page.text("h1").split() == [str(number) for number in values.values()]
    assert page.screen == "page"


@pytest.mark.parametrize("gettext", [flask_babel.gettext, i18n.lazy_gettext])
def test_what_a_user_typed_stays_text_in_either_gettext_of_the_manual(app, player, gettext):
    @app.get("/save")
    def save():
        flash(gettext("Saved %(motto)s.", motto=MARKUP))
        return redirect("/show")

    @app.get("/show")
    def show():
        greeting = gettext("Hello, %(name)s.", name=MARKUP)
        uses = """<h1{{ {"title": x} | xmlattr }}>
            {{ x }} {{ x | e }} {{ [x] | join }} {{ _("%(v)s", v=x) }} {{ x ~ "" }}</h1>"""
        return render_template_string(page_of(uses), x=greeting)

    page = Page(player.client.get("/save", follow_redirects=True))
    assert page.text() == f"Saved {MARKUP}." + f" Hello, {MARKUP}." * 5
    assert MARKUP not in page.response.text


def test_the_manuals_text_recipe_imports_both_kinds_of_gettext():
    names = {}
    exec(code_under("Text")[0], names)
    assert (names["_"], names["_l"]) == (flask_babel.gettext, i18n.lazy_gettext)


def test_another_flask_app_in_the_process_keeps_flask_babels_own_lazy_strings(app):
    other = Flask("other")
    flask_babel.Babel(other)
    with other.test_request_context():
        assert other.json.response(flask_babel.lazy_gettext("a < b")).json == "a < b"


def test_the_manuals_webhook_needs_no_csrf_token(app):
    module = {"__name__": "bridge_web.web.views.hooks"}
    exec(code_under("Security in your own pages")[0], module)
    app.register_blueprint(module["blueprint"])
    assert app.test_client().post("/hook", json={"event": "ping"}).status_code == 204


def test_the_manuals_recipe_plays_a_move_through_the_store(app, player):
    @app.post("/up")
    def up():
        exec(code_under("Add a page with a form")[2], {"store": store})
        return redirect("/", 303)

    form = "/up", player.open().form()[1]
    assert player.send(form).screen == "start"
    player.start("UDD")
    assert player.send(form).grid == ["O..", "..."]
    for _ in "to a fall", "and after it":
        assert player.send(form).grid == ["OX.", "..."]
    player.press("Q")
    assert player.send(form).screen == "quit"


@pytest.mark.parametrize(
    ("path", "way_back"),
    [("/pair?id=3&form=a", "/pair?id=3&form=a"), ("/class", "/class"), ("/no-page", "/")],
)
def test_a_refused_token_runs_no_view_and_leads_back_to_the_page(app, player, path, way_back):
    calls = []

    def view():
        calls.append(request.method)
        return {"private": True}

    class Both(MethodView):
        get = post = staticmethod(view)

    app.add_url_rule("/pair", "show", view)
    app.add_url_rule("/pair", "save", lambda: view(), methods=["POST"])
    app.add_url_rule("/class", view_func=Both.as_view("both"))
    app.add_url_rule("/no-page", "only", view, methods=["POST"])
    app.before_request(lambda: calls.append("hook"))
    player.client.set_cookie(CSRF_COOKIE, "abc")
    page = player.open(path, "POST")
    assert page.status == 400
    assert [link["href"] for link in page.soup.select("main a")] == [way_back]
    assert calls == []


def test_the_manual_names_the_games_keys_and_its_way_to_log_out_keeps_the_records(app, player):
    module = {"__name__": "bridge_web.web.views.auth"}
    exec(code_under("The session is shared")[0], module)
    app.register_blueprint(module["blueprint"])
    player.play_daily()
    with player.client.session_transaction() as stored:
        games_keys = {*stored, *game_cookie.RETIRED_FIELDS}
        stored["user_id"] = 7
    manual = (DOCS / "developing.md").read_text("utf-8")
    keys_named = re.search("These keys are the game's:(.+?)\\.", manual, re.DOTALL)[1]
    assert set(re.findall(r"`(\w+)`", keys_named)) == games_keys == set(cookies.GAMES_KEYS)

    player.send(("/logout", player.open("/new").form()[1]))
    with player.client.session_transaction() as stored:
        assert "user_id" not in stored
    assert player.open("/records").totals == [1, 1, 1, 1]


def test_a_request_opens_each_stored_part_once(app, player, friend, monkeypatch):
    player.accept(friend.play("UDD", "UDD").link)
    opened, open_token = [], Seal.open

    def noting(seal, token):
        opened.append(token)
        return open_token(seal, token)

    monkeypatch.setattr(Seal, "open", noting)
    as_the_script = {"Prefer": "return=representation"}
    action, hidden = player.page.form()
    for options in {}, {"method": "POST", "data": hidden | {"move": "U"}}:
        opened.clear()
        player.open(action, headers=as_the_script, **options)
        # The game, the history, the profile, the tallies and the standings.
        assert len(opened) == 5


def test_a_player_is_not_carried_from_one_request_to_the_next_by_an_outer_context(app, player):
    player.play("UDD", "U")
    with app.app_context():
        assert player.open().screen == "crossing"
        assert Visitor(app).open().screen == "start"
