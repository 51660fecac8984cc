"""Finding, reading and writing the cookies that are behind `flask.session`."""

import re
import time
from copy import deepcopy
from datetime import timedelta
from typing import Any, cast

import flask
from flask import Flask, Request, Response, current_app
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData, URLSafeTimedSerializer

from ..formats.game_cookie import FIELDS, VERSION
from ..player import Player
from ..standings import Tables
from . import routes

# Flask-WTF keeps the secret behind its tokens under this key of the session.
CSRF_KEY = "csrf_token"
CSRF_SECRET = re.compile("[0-9a-f]{1,128}")
# Each cookie that is tried costs a signature check, so a request cannot ask for many.
MOST_NAMESAKES = 8
# The cookies are a player's only copy, so a short lifetime for logins does not shorten this.
KEPT_FOR = timedelta(days=366)
GAMES_KEYS = (*FIELDS, "version", CSRF_KEY)


class Session(SecureCookieSession):
    """Flask's session, which also remembers what the request brought."""

    content_as_read: dict[str, Any]
    csrf_secret_as_read: str | None
    # There is a cookie, but another key signed it or a newer release wrote it.
    is_unreadable: bool
    # store.py keeps what it has read here. Unlike `g`, a session never outlives its request.
    player: Player | None = None
    stored_tables: Tables | None = None


# This is `flask.session` itself. The cast only tells mypy about the fields above.
session = cast(Session, flask.session)


class SessionInterface(SecureCookieSessionInterface):
    """Flask's signed cookie, changed so that looking at a page does not write it.

    If it did, a slow page could arrive after a newer move, and overwrite that move.
    """

    def open_session(self, app: Flask, request: Request) -> Session:
        name = self.get_cookie_name(app)
        values = values_of(name, request)
        content = self._first_readable(app, values)

        opened = Session(content)
        opened.is_unreadable = bool(values) and content is None
        own_secret = str(opened.pop(CSRF_KEY, ""))
        opened.content_as_read = deepcopy(dict(opened))

        csrf_secret = _first_csrf_secret([own_secret, *values_of(f"{name}_csrf", request)])
        opened.csrf_secret_as_read = csrf_secret
        if csrf_secret:
            opened[CSRF_KEY] = csrf_secret
        opened.modified = False
        return opened

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # A shared cache may keep a file, and would hand its cookie to the next player.
        if routes.is_file_request():
            return
        opened = cast(Session, session)
        name = self.get_cookie_name(app)
        content = dict(opened)
        csrf_secret = content.pop(CSRF_KEY, None)
        serializer = self.get_signing_serializer(app)

        if opened.accessed:
            response.vary.add("Cookie")

        has_new_secret = csrf_secret != opened.csrf_secret_as_read
        has_changed = _without_permanence(content) != _without_permanence(opened.content_as_read)
        # An owner's view may ask for a new signature, and so a new lifetime, by setting `modified`.
        # Any assignment sets it, even one in a hook, so the game's routes take no notice.
        is_renewed = opened.modified and not has_new_secret and not routes.is_games_request()
        # An unreadable cookie may open again once the host mends the key, so it is kept.
        if serializer and (has_changed or is_renewed) and not opened.is_unreadable:
            set_cookie(response, name, serializer.dumps({**opened, "version": VERSION}))
        elif csrf_secret and has_new_secret:
            # Merely drawing a form makes a secret, so it waits in a cookie of its own.
            set_cookie(response, f"{name}_csrf", csrf_secret)

    def _first_readable(self, app: Flask, values: list[str]) -> dict[str, Any] | None:
        serializer = self.get_signing_serializer(app)
        if serializer is None:
            return None
        for value in values:
            try:
                content = _content_of(value, serializer, app.permanent_session_lifetime)
            except BadData:
                continue
            if content is not None and content.get("version", VERSION) == VERSION:
                return content
        return None


def came_with_request() -> bool:
    """Whether the browser sent the session's cookie or the CSRF cookie, readable or not."""
    return bool(session.content_as_read or session.csrf_secret_as_read or session.is_unreadable)


def values_of(name: str, request: Request = flask.request) -> list[str]:
    """Every value that was sent under this name.

    `request.cookies` would miss ours behind a namesake, or behind a neighbour's stray quote.
    """
    values = []
    for pair in re.split("[;,]", request.headers.get("Cookie", "")):
        key, _, value = pair.strip().partition("=")
        if key == name and value:
            values.append(value)
    return values[:MOST_NAMESAKES]


def set_cookie(response: Response, name: str, value: str) -> None:
    """Set any of the game's cookies, with the attributes of the session's."""
    app = current_app
    interface = app.session_interface
    response.set_cookie(
        name,
        value,
        # An age, unlike a date, means the same whatever this machine's clock says.
        max_age=max(app.permanent_session_lifetime, KEPT_FOR),
        path=_cookie_path(),
        domain=interface.get_cookie_domain(app),
        secure=interface.get_cookie_secure(app),
        httponly=interface.get_cookie_httponly(app),
        samesite=interface.get_cookie_samesite(app),
        partitioned=interface.get_cookie_partitioned(app),
    )


def _content_of(
    value: str, serializer: URLSafeTimedSerializer, lifetime: timedelta
) -> dict[str, Any] | None:
    """The game's keys open at any age, because the server's clock may once have been wrong."""
    content, signed_at = serializer.loads(value, return_timestamp=True)
    if not isinstance(content, dict):
        return None
    age = time.time() - signed_at.timestamp()
    if 0 <= age <= lifetime.total_seconds():
        return content
    return {key: content[key] for key in GAMES_KEYS if key in content}


def _without_permanence(content: dict[str, Any]) -> dict[str, Any]:
    """Flask keeps `session.permanent` under this key. Our cookie lasts a year either way."""
    return {key: value for key, value in content.items() if key != "_permanent"}


def _cookie_path() -> str:
    """Flask's own choice, except that cookies also follow a proxy's path prefix."""
    prefix = flask.request.script_root
    if prefix and not current_app.config["SESSION_COOKIE_PATH"]:
        return prefix
    return current_app.session_interface.get_cookie_path(current_app)


def _first_csrf_secret(candidates: list[str]) -> str | None:
    for candidate in candidates:
        if CSRF_SECRET.fullmatch(candidate):
            return candidate
    return None
