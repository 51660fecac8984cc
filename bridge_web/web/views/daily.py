"""The daily bridge's own page, and beginning today's go."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from ...player import Play
from .. import session, sources
from ..forms import Form, NicknameForm, turn_away
from ..presenters.daily import Stakes, Today, calendar
from ..presenters.page import render
from ..presenters.result import results_on
from ..presenters.scene import Scene

blueprint = Blueprint("daily", __name__)


@blueprint.route("/daily", methods=["GET", "POST"])
def screen() -> ResponseReturnValue:
    player = session.load()
    form, today = Form.load(player.game_id), Today(player)
    day = today.day_played or today.day
    game = sources.daily_game(day)
    if form.is_stale:
        return turn_away()
    if form.validate_on_submit():
        if not player.may_start_daily(today.day):
            return redirect(url_for("game.new", notice="daily"), 303)
        session.save(player.start(Play(sources.new_game_id(), game, day)))
        return redirect(url_for("game.screen"), 303)
    return render(
        "daily.html",
        today=today,
        scene=Scene(game, is_picture=True),
        stakes=Stakes(player) if player.under_way and today.is_open else None,
        naming=NicknameForm.handle(player, url_for(".screen", notice="named")),
        days=calendar(player.history, today),
        **results_on(player, day, game, None),
    )
