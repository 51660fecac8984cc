"""Chance and the time: all that a request does not decide. Tests replace both in `create_app`."""

import secrets
from datetime import UTC, date, datetime

from flask import current_app

from .. import daily
from ..game import Game, Rule, make_bridge
from ..play import Play
from ..profile import FIRST_ID

# A bridge's number has this bit set, which keeps it apart from every date.
NUMBER_BIT = 1 << 47


def now() -> datetime:
    clock = current_app.extensions["clock"]
    return clock() if clock else datetime.now(UTC)


def today() -> date:
    return daily.day_at(now())


def new_game_id() -> str:
    return secrets.token_hex(6)


def new_player_id() -> int:
    return FIRST_ID + secrets.randbelow(FIRST_ID)


def new_browser_number() -> int:
    return 1 + secrets.randbelow(FIRST_ID - 1)


def plain_play(length: int, rule: Rule) -> Play:
    draw = current_app.extensions["draw"] or _toss_coin
    game = Game(make_bridge(length, draw), rule)
    number = NUMBER_BIT | secrets.randbelow(NUMBER_BIT)
    return Play(new_game_id(), game, identity=number)


def daily_game(day: date) -> Game:
    return Game(daily.bridge_for(day, current_app.config["SECRET_KEY"]))


def _toss_coin() -> int:
    return secrets.randbits(1)
