"""The daily bridge's own page, and beginning today's go."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...player import Play
from .. import clock, store
from ..beginning import begin, new_game_id
from ..daily_card import DailyCard, calendar, daily_game
from ..sharing import Share
from ..turns import is_same_game, show_current_game

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
def screen() -> str:
    player = store.load()
    card, share = DailyCard.of(player), None
    if card.day_played and card.result:
        share = Share.of(card.day_played, daily_game(card.day_played), card.result, player.history)
    weeks = calendar(player.history, card)
    return render_template("daily.html", player=player, card=card, share=share, weeks=weeks)


@blueprint.post("/daily")
def start() -> ResponseReturnValue:
    player, today = store.load(), clock.today()
    if not is_same_game(player):
        show_current_game()
    if not player.may_start_daily(today):
        return redirect(url_for("start.screen", notice="daily"), 303)
    return begin(player.start(Play(new_game_id(), daily_game(today), today)))
