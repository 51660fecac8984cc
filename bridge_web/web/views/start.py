"""The start screen, and the beginning of a plain or a daily game."""

from flask import Blueprint, current_app, redirect, url_for
from flask.typing import ResponseReturnValue

from ... import daily
from ...game import Game, Rule
from .. import clock, store
from ..beginning import begin, random_game
from ..forms import StartForm
from ..start_screen import render_start
from ..turns import require_same_game

blueprint = Blueprint("start", __name__)


@blueprint.get("/new")
def screen() -> str:
    return render_start(store.load())


@blueprint.post("/new")
def start_plain() -> ResponseReturnValue:
    player = store.load()
    require_same_game(player)
    form = StartForm()
    if not form.validate():
        return render_start(player, form), 422
    return begin(player, random_game(form.steps, Rule(str(form.rule.data))))


@blueprint.post("/daily")
def start_daily() -> ResponseReturnValue:
    player, today = store.load(), clock.today()
    require_same_game(player)
    if not player.may_start_daily(today):
        return redirect(url_for("start.screen", notice="daily"), 303)
    bridge = daily.bridge_for(today, current_app.config["SECRET_KEY"])
    return begin(player, Game(bridge), day=today)
