"""Beginning a game: the only place where chance comes in."""

import secrets
from datetime import date

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from ..game import Game, Rule, make_bridge
from ..player import Play, Player
from ..score import Score
from . import store


def draw_bit() -> int:
    return secrets.randbits(1)


def random_game(length: int, rule: Rule) -> Game:
    return Game(make_bridge(length, draw_bit), rule)


def begin(
    player: Player, game: Game, day: date | None = None, rival: Score | None = None
) -> ResponseReturnValue:
    store.save(player.start(Play(secrets.token_hex(6), game, day, rival)))
    return redirect(url_for("play.screen"), 303)
