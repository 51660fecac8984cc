"""Chance and the time: all that a request does not decide."""

import secrets
from datetime import UTC, date, datetime

from flask import current_app

from .. import daily
from ..game import Game, Rule, make_bridge
from ..player import Play


def now() -> datetime:
    clock = current_app.extensions["clock"]
    return clock() if clock else datetime.now(UTC)


def today() -> date:
    return daily.day_at(now())


def new_game_id() -> str:
    return secrets.token_hex(6)


def plain_play(length: int, rule: Rule) -> Play:
    bridge = make_bridge(length, current_app.extensions["draw"] or (lambda: secrets.randbits(1)))
    # Short bridges often have the same panes, so each gets a number. Its top bit sets it apart
    # from dates and from bridges that are known by their panes.
    return Play(new_game_id(), Game(bridge, rule), origin=1 << 47 | secrets.randbits(47))


def daily_game(day: date) -> Game:
    return Game(daily.bridge_for(day, current_app.config["SECRET_KEY"]))
