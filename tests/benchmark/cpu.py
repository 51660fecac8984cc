"""The CPU cost of a move, as a multiple of the least that Flask-WTF can do."""

import re
import time
from datetime import timedelta
from io import BytesIO
from statistics import median
from urllib.parse import urlencode

from flask import Flask, redirect, render_template, session
from flask_wtf import FlaskForm
from jinja2 import DictLoader
from werkzeug.test import create_environ

from ..support.visitor import COOKIE, TABLES_COOKIE, Visitor, group_link
from ..support.world import KEY, world

BRIDGE = "UDDUDUUDUDDDUDUUDUDU"
ROUNDS = 41
MOVES_A_ROUND = 100


def floor_app():
    app = Flask(__name__)
    app.secret_key = KEY
    app.jinja_loader = DictLoader({"page.html": "<form method=post>{{ form.csrf_token }}</form>"})

    @app.get("/")
    def page():
        return render_template("page.html", form=FlaskForm())

    @app.post("/")
    def move():
        if not FlaskForm().validate_on_submit():
            return "", 400
        session["moves"] = session.get("moves", 0) + 1
        return redirect("/", 303)

    return app


def one_move(app, cookie, fields, *, assets=None, standings=""):
    """Return a function that plays the same move each time. No client's cost is counted."""
    is_scripted = assets is not None
    script_headers = {"Prefer": "return=representation", "Bridge-Assets": assets}
    body = urlencode(fields).encode()
    headers = {
        "Accept-Language": "ko-KR,ko;q=0.9,en-US;q=0.8,en;q=0.7",
        "Cookie": cookie + standings,
    }
    get = create_environ(headers=headers)
    post = create_environ(
        method="POST",
        data=body,
        content_type="application/x-www-form-urlencoded",
        headers=headers | (script_headers if is_scripted else {}),
    )

    def call(environ, expected_status):
        answer = []
        b"".join(app(environ, lambda *started: answer.extend(started)))
        assert answer[0].startswith(expected_status)
        return dict(answer[1])

    def move():
        sent = call(post | {"wsgi.input": BytesIO(body)}, "200" if is_scripted else "303")
        new_cookie = sent["Set-Cookie"].partition(";")[0]
        if not is_scripted:
            call(get | {"HTTP_COOKIE": new_cookie + standings}, "200")

    return move


def before_step_11(days_played=0, tables=0):
    player = Visitor(world.app())
    for _ in range(days_played):
        player.play_daily()
        player.play("UUU", "UUU")
        world.now += timedelta(days=1)
    for _ in range(tables):
        player.open(group_link("UDD"))
    player.play(BRIDGE, BRIDGE[:10])
    return player


def contenders():
    floor = floor_app()
    page = floor.test_client().get("/")
    token = re.search('value="(.+?)"', page.text)[1]
    newcomer = before_step_11()
    regular = before_step_11(days_played=40, tables=6)
    standings = f"; {TABLES_COOKIE}={regular.client.get_cookie(TABLES_COOKIE).value}"

    def move_of(player, **options):
        fields = player.page.form()[1] | {"move": BRIDGE[10]}
        return one_move(player.client.application, f"{COOKIE}={player.cookie}", fields, **options)

    return {
        "floor": one_move(floor, page.headers["Set-Cookie"].split(";")[0], {"csrf_token": token}),
        "plain move": move_of(newcomer),
        "plain move, full history and standings": move_of(regular, standings=standings),
        "scripted move": move_of(newcomer, assets=newcomer.page.soup.html["data-assets"]),
    }


def report():
    moves = contenders()
    costs = {name: [] for name in moves}
    # Taking turns exposes them all to the same noise.
    for _ in range(ROUNDS):
        for name, move in moves.items():
            began = time.process_time()
            for _ in range(MOVES_A_ROUND):
                move()
            costs[name].append((time.process_time() - began) / MOVES_A_ROUND)
    for name, cost in costs.items():
        ratio = median(own / floor for own, floor in zip(cost, costs["floor"], strict=True))
        print(f"{name}: {median(cost) * 1e6:.0f} us, {ratio:.2f} x the floor")
