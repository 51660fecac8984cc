"""Every form names the moment it was drawn for, so an old one cannot act on a newer game."""

from typing import NoReturn

from flask import abort, redirect, request, url_for


def require_turn(current: str) -> None:
    """Send the player to the current screen unless the form was drawn for `current`."""
    if request.form.get("turn", "") != current:
        refuse_stale_form()


def refuse_stale_form() -> NoReturn:
    # The notice rides in the address: reading a flashed one would rewrite the cookie.
    abort(redirect(url_for("play.screen", notice="stale"), 303))
