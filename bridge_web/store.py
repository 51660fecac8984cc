"""The player, to and from the session cookie. The only module that knows its format."""

import json
import re
from datetime import UTC, datetime
from typing import Any

import msgspec
from flask import Flask, Request, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from .player import Play, Player
from .records import Records
from .seal import Seal

VERSION = 1
# Every game is padded to this many bytes, so the size of a sealed one says nothing.
GAME_SIZE = 287


def init_app(app: Flask, seal: Seal) -> None:
    app.session_interface = CookieSessions()
    app.extensions["game_seal"] = seal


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

    # Flask's own serializer walks every value in search of types that are not used here.
    serializer = json  # type: ignore[assignment]

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            found: dict[str, Any] = dict(super().open_session(app, request) or {})
        except (BadData, TypeError, ValueError):  # signed, but not a JSON object
            found = {}
        token = found.pop("csrf_token", None)
        if found.get("version") != VERSION:
            found = {"version": VERSION}
        # A usable token is kept under any version, so a page view has no need to write.
        if isinstance(token, str) and re.fullmatch("[0-9a-f]+", token):
            found["csrf_token"] = token
        return SecureCookieSession(found)

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        return datetime.now(UTC) + app.permanent_session_lifetime

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"
