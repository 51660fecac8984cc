"""Every form names the moment it was drawn for, so an old one cannot act on a newer game."""

from typing import NoReturn

from flask import abort, redirect, request, url_for

from ..player import Player


def require_same_turn(player: Player) -> None:
    """For a form that is out of date after any action, such as a move."""
    if request.form.get("turn", "") != player.turn:
        refuse_stale_form()


def require_same_game(player: Player) -> None:
    """For a form that replaces the game, and is good for as long as that game is the same."""
    if request.form.get("turn", "") != player.game_id:
        refuse_stale_form()


def refuse_stale_form() -> NoReturn:
    typed = 1 if "typed" in request.form else None
    abort(redirect(url_for("play.screen", notice="stale", typed=typed), 303))
