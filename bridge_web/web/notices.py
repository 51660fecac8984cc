"""One line above a page that says what has just happened. partials/messages.html words it.

A notice rides in the address, because reading a flashed one would rewrite the cookie.
"""

from flask import Flask, request

NOTICES = {"stale", "daily", "reset"}


def init_app(app: Flask) -> None:
    app.context_processor(lambda: {"notice": _current()})


def _current() -> str | None:
    name = request.args.get("notice")
    return name if name in NOTICES else None
