"""Which routes are the game's own. What only the game needs applies only to these."""

from collections.abc import Mapping
from typing import Any

from flask import current_app, request
from werkzeug.exceptions import HTTPException

GAME_BLUEPRINTS = ("game", "daily", "challenge", "records", "site")
FILE_ENDPOINTS = ("static", "site.file_of_another_version")


def is_games(endpoint: str | None) -> bool:
    """An address with no endpoint gets one of the game's error pages, so it counts too."""
    return endpoint is None or endpoint.rpartition(".")[0] in GAME_BLUEPRINTS


def is_games_request() -> bool:
    return is_games(request.endpoint)


def is_file_request() -> bool:
    """Whether it is for a static file: the game's, under any version, or a blueprint's."""
    return request.endpoint in FILE_ENDPOINTS or str(request.endpoint).endswith(".static")


def page_at(path: str) -> tuple[str | None, Mapping[str, Any]]:
    """The endpoint that a GET of this path would reach, if any, and its view's arguments."""
    try:
        return current_app.url_map.bind("").match(path, "GET")
    except HTTPException:
        return None, {}
