"""Typed play stays open from page to page, even with no script, through `typed` in the address."""

from typing import Any

from flask import Flask, g, request

from . import routes

BLUEPRINTS = ("game.", "daily.", "site.")


def init_app(app: Flask) -> None:
    app.before_request(_note_whether_open)
    app.url_defaults(_keep_it_open)


def is_open() -> bool:
    return bool(g.get("is_typed"))


def _note_whether_open() -> None:
    # This is noted once, because an error page may be for a body that cannot be read.
    g.is_typed = routes.is_games_request() and "typed" in request.values


def _keep_it_open(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint.startswith(BLUEPRINTS) and is_open():
        values.setdefault("typed", 1)
