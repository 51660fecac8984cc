"""The start screen, and beginning a plain game."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from ...game import Rule
from .. import store
from ..beginning import begin, random_play
from ..forms import StartForm
from ..start_screen import render_start
from ..turns import is_same_game, show_current_game

blueprint = Blueprint("start", __name__)


@blueprint.get("/new")
def screen() -> str:
    return render_start(store.load())


@blueprint.post("/new")
def start_plain() -> ResponseReturnValue:
    player, form = store.load(), StartForm()
    if not is_same_game(player):
        show_current_game()
    if not form.validate():
        return render_start(player, form), 422
    return begin(player.start(random_play(form.steps, Rule(str(form.rule.data)))))
