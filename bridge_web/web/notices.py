"""One line above a page that says what has just happened. partials/messages.html words it.

A notice rides in the address, because reading a flashed one would rewrite the cookie.
"""

from flask import Flask, g, request

from . import cookies

NOTICES = {"stale", "not-done", "lost", "updated", "daily", "day-turned", "reset", "merged"}


def init_app(app: Flask) -> None:
    @app.context_processor
    def add_notices() -> dict[str, object]:
        name = g.get("notice") or request.args.get("notice")
        return {
            "notice": name if name in NOTICES else None,
            "is_cookie_unreadable": cookies.current().is_unreadable,
        }


def has_lost_cookie() -> bool:
    """Whether the form was drawn for a game, and no cookie has come with it."""
    session = cookies.current()
    return bool(request.form.get("turn")) and not (session.stored or session.is_unreadable)
