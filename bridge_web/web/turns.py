"""Forms that are out of date.

A form has a hidden `turn`, which names the moment that it was drawn for. That stops a double
click, the Back button or a second tab from acting on a game that has since moved on.
"""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from . import store
from .cookies import session


def is_stale(current_turn: str) -> bool:
    """A form that names no turn is never stale. It acts on the game as it stands."""
    return any(turn != current_turn for turn in request.form.getlist("turn"))


def has_lost_cookie() -> bool:
    """Whether the form was drawn for a game, and no game has come with it."""
    was_drawn_for_a_game = bool(request.form.get("turn"))
    return was_drawn_for_a_game and not store.has_player() and not session.is_unreadable


def notice_of_refusal() -> str | None:
    """The name of the notice, in partials/notices.html, that says why nothing was done."""
    if session.is_unreadable:
        # Every page says so already, and that is the only cause.
        return None
    return "lost" if has_lost_cookie() else "not-done"


def show_current_game() -> ResponseReturnValue:
    # A flashed message is stored in the cookie, so a slow page could overwrite a newer move.
    # That is why a notice travels in the address.
    notice = "stale" if store.has_player() else notice_of_refusal()
    return redirect(url_for("game.screen", notice=notice), 303)
