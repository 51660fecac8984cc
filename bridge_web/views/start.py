"""The start screen, and the beginning of a plain or a daily game."""

import secrets
from datetime import date, timedelta
from math import ceil

from flask import Blueprint, current_app, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from .. import clock, daily, store
from ..forms import StartForm
from ..game import Game, Rule, make_bridge
from ..player import Play, Player
from ..score import Score
from .turns import require_turn

blueprint = Blueprint("start", __name__)

ILLUSTRATION = Game("UDDUDUD").move("U").move("D").move("D").move("U")


def draw_bit() -> int:
    return secrets.randbits(1)


@blueprint.get("/new")
def screen() -> str:
    return render_start(store.load())


@blueprint.post("/new")
def start_plain() -> ResponseReturnValue:
    player = store.load()
    require_turn(player.game_id)
    form = StartForm()
    if not form.validate():
        return render_start(player, form), 422
    return begin(player, Game(make_bridge(form.steps, draw_bit), Rule(str(form.rule.data))))


@blueprint.post("/daily")
def start_daily() -> ResponseReturnValue:
    player, today = store.load(), clock.today()
    require_turn(player.game_id)
    if not player.may_start_daily(today):
        return redirect(url_for("start.screen", notice="daily"), 303)
    bridge = daily.bridge_for(today, current_app.config["SECRET_KEY"])
    return begin(player, Game(bridge), day=today)


def begin(
    player: Player, game: Game, day: date | None = None, rival: Score | None = None
) -> ResponseReturnValue:
    store.save(player.start(Play(secrets.token_hex(6), game, day, rival)))
    return redirect(url_for("play.screen"), 303)


def render_start(player: Player, form: StartForm | None = None) -> str:
    if form is None:
        form = StartForm()
        if player.play:
            form.length.data = str(player.play.game.length)
            form.rule.data = player.play.game.rule
    return render_template(
        "start.html", player=player, form=form, illustration=ILLUSTRATION, **daily_times()
    )


def daily_times() -> dict[str, object]:
    """What the daily bridge's card needs from the clock."""
    now = clock.now()
    hours, minutes = divmod(ceil(daily.time_to_next_day(now) / timedelta(minutes=1)), 60)
    return {"today": daily.day_at(now), "hours_left": hours, "minutes_left": minutes}
