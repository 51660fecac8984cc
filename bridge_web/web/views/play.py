"""The current screen, and the moves and commands that change it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...game import Game
from ...player import Player
from ...score import Debrief, shows_memory
from .. import clock, store
from ..assets import is_from_script
from ..daily_card import DailyCard
from ..forms import RETRY, CommandForm, Form, MoveForm
from ..sharing import Share
from ..start_screen import render_start
from ..turns import is_same_turn, show_current_game

blueprint = Blueprint("play", __name__)


@blueprint.get("/")
def screen() -> str:
    return _render(store.load())


@blueprint.post("/")
def act() -> ResponseReturnValue:
    player = store.load()
    if not (player.under_way and is_same_turn(player)):
        show_current_game(_typed())
    game = player.under_way.game
    form = CommandForm() if game.has_fallen else MoveForm()
    if not form.validate():
        return _render(player, form), 422
    player = player.advance(_apply(form, game).follow(form.then.data or ""))
    store.save(player)
    # The script asks for the next screen at once, which saves it a round trip.
    if is_from_script():
        return _render(player)
    return redirect(url_for("play.screen", typed=_typed()), 303)


def _typed() -> int | None:
    """Typed play says so in its form and then in the address, which keeps its field open."""
    return 1 if "typed" in request.values else None


def _apply(form: MoveForm | CommandForm, game: Game) -> Game:
    if isinstance(form, MoveForm):
        return game.move(str(form.move.data))
    return game.retry() if form.command.data == RETRY else game.quit()


def _render(player: Player, form: Form | None = None) -> str:
    play = player.play
    if not play:
        return render_start(player)
    if not play.game.is_over:
        return render_template(
            "play.html",
            play=play,
            today=clock.today(),
            refused=form.refused if form else None,
            is_typed=bool(_typed()),
        )
    first = player.history.result(play.identity) or play.result
    return render_template(
        "result.html",
        player=player,
        play=play,
        share=Share.of(play.identity, play.game, first, player.history),
        debrief=Debrief.of(play.game),
        shows_memory=shows_memory(play.game),
        card=DailyCard.of(player),
    )
