"""The daily bridge's own page, and beginning today's go."""

from functools import partial

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...play import Play
from ...player import Player
from .. import nickname, sources, store, turns
from ..forms import NicknameForm
from ..presenters.calendar import calendar_of
from ..presenters.scene import picture_of
from ..presenters.share import share_of
from ..presenters.stakes import stakes_of
from ..presenters.standings import standings_on
from ..presenters.today import today_for

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
def screen() -> ResponseReturnValue:
    player = store.load()
    return _render_daily(player, nickname.form_for(player))


@blueprint.post("/daily")
def start() -> ResponseReturnValue:
    player = store.load()
    day = sources.today()
    if nickname.is_sent():
        render = partial(_render_daily, player) if player.day_played(day) else None
        return nickname.rename(player, url_for(".screen", notice="named"), render)
    if turns.is_stale(player.game_id):
        return turns.show_current_game()
    if not player.may_start_daily(day):
        return redirect(url_for("game.new", notice="daily"), 303)
    play = Play(sources.new_game_id(), sources.daily_game(day), identity=day, day=day)
    store.save(player.start(play))
    return redirect(url_for("game.screen"), 303)


def _render_daily(player: Player, form: NicknameForm) -> str:
    today = today_for(player)
    day = today.day_played or today.day
    game = sources.daily_game(day)
    return render_template(
        "daily.html",
        form=form,
        today=today,
        day=day,
        is_newcomer=player.is_newcomer,
        scene=picture_of(game),
        stakes=stakes_of(player) if today.is_open else None,
        standings=standings_on(player, day),
        share=share_of(player, day, game),
        calendar=calendar_of(player.history, today),
    )
