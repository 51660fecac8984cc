"""Beginning a game: the only place where chance comes in."""

import secrets

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from ..game import Game, Rule, make_bridge
from ..player import Play, Player
from . import store


def draw_bit() -> int:
    return secrets.randbits(1)


def new_game_id() -> str:
    return secrets.token_hex(6)


def random_play(length: int, rule: Rule) -> Play:
    # Short bridges often have the same panes, so each gets a number. Its top bit sets it apart
    # from dates and from bridges that are known by their panes.
    origin = 1 << 47 | secrets.randbits(47)
    return Play(new_game_id(), Game(make_bridge(length, draw_bit), rule), origin=origin)


def begin(player: Player, notice: str | None = None) -> ResponseReturnValue:
    store.save(player)
    return redirect(url_for("play.screen", notice=notice), 303)
