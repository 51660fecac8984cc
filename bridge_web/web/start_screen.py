"""The start screen, which `/` shows when there is no game and `/new` shows always."""

from flask import render_template

from ..game import Game
from ..player import Player
from .daily_card import DailyCard
from .forms import StartForm

ILLUSTRATION = Game("UDDUDUD").move("U").move("D").move("D").move("U")


def render_start(player: Player, form: StartForm | None = None) -> str:
    if form is None:
        form = StartForm()
        if form.typed_length:  # a form that is being given back
            form.length.data = form.typed_length
        elif player.play:
            form.length.data = str(player.play.game.length)
            form.rule.data = player.play.game.rule
    return render_template(
        "start.html", player=player, form=form, illustration=ILLUSTRATION, card=DailyCard.of(player)
    )
