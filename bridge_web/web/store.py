"""The player, to and from the session cookie.

The stored field names are those of the dataclasses in the package root.
"""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import msgspec
from flask import Flask, Request, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from ..player import Play, Player
from ..records import Records
from ..seal import Seal

VERSION = 1
# Each function turns the content of its version into that of the next.
UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
# Games are padded to one size, so that a sealed one's size says nothing. This holds the largest,
# and is one short of whole 16-byte cipher blocks because the cipher adds at least a byte.
GAME_SIZE = 287


def init_app(app: Flask, seal: Seal) -> None:
    app.session_interface = CookieSessions()
    app.extensions["game_seal"] = seal


def upgrade(stored: dict[str, Any]) -> dict[str, Any] | None:
    """Bring a cookie's content up to VERSION, or return None if no release up to this wrote it."""
    version = stored.get("version")
    while isinstance(version, int) and version in UPGRADES:
        stored, version = UPGRADES[version](stored), version + 1
    return stored | {"version": version} if version == VERSION else None


def load() -> Player:
    """Read the game and the records apart, so that losing one does not lose the other."""
    return Player(_read_play(session.get("game")), _read_records(session.get("records")))


def save(player: Player) -> None:
    if player.play:
        content = msgspec.json.encode(player.play).ljust(GAME_SIZE)
        session["game"] = current_app.extensions["game_seal"].close(content)
    session["records"] = msgspec.to_builtins(player.records, str_keys=True)


def _read_play(token: object) -> Play | None:
    if not isinstance(token, str):
        return None
    try:
        return msgspec.json.decode(current_app.extensions["game_seal"].open(token), type=Play)
    except (ValueError, msgspec.DecodeError):
        return None


def _read_records(stored: object) -> Records:
    try:
        return msgspec.convert(stored, Records, str_keys=True)
    except (ValueError, msgspec.ValidationError):
        return Records()


class CookieSessions(SecureCookieSessionInterface):
    """Flask's signed cookie, made long-lived and safe to open whatever it holds."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            found: dict[str, Any] = dict(super().open_session(app, request) or {})
        except (BadData, TypeError, ValueError):  # signed, but not a JSON object
            found = {}
        token = found.pop("csrf_token", None)
        found = upgrade(found) or {"version": VERSION}
        # A usable token is kept under any version, so a page view has no need to write.
        if isinstance(token, str) and re.fullmatch("[0-9a-f]+", token):
            found["csrf_token"] = token
        return SecureCookieSession(found)

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        return datetime.now(UTC) + app.permanent_session_lifetime

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"
