"""Every form names the moment it was drawn for, so an old one cannot act on a newer game."""

from typing import Any, NoReturn

from flask import abort, redirect, request, url_for

from ..player import Player
from . import cookies
from .notices import has_lost_cookie


def is_same_turn(player: Player) -> bool:
    """For a form that is out of date after any action, such as a move."""
    return request.form.get("turn", "") == player.turn


def is_same_game(player: Player) -> bool:
    """For a form that replaces the game, and is good for as long as that game is the same."""
    return request.form.get("turn", "") == player.game_id


def show_current_game(typed: int | None = None) -> NoReturn:
    """Refuse an out-of-date form by showing the game as it stands."""
    notice = "stale" if cookies.current().stored else "not-done"
    _leave("play.screen", notice, typed=typed)


def ask_again(endpoint: str, **values: str) -> NoReturn:
    """Refuse an out-of-date form by leading back to its page."""
    _leave(endpoint, "not-done", **values)


def _leave(endpoint: str, notice: str, **values: Any) -> NoReturn:
    address = url_for(endpoint, notice="lost" if has_lost_cookie() else notice, **values)
    abort(redirect(address, 303))
