"""Flask's signed session cookie, changed so that looking at a page never writes it.

Drawing a form puts a CSRF secret in the session. Until an action writes the session cookie,
that secret waits in a cookie of its own.
"""

import re
from typing import Any, cast

from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from .upgrades import upgrade

CSRF_FIELD = "csrf_token"
MOST_NAMESAKES = 8


class Session(SecureCookieSession):
    stored: dict[str, Any]  # the cookie's content as it was read, less the secret
    stored_secret: str | None
    is_unreadable: bool  # a cookie is there, but from another key or a newer version


class CookieSessions(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> Session:
        name = self.get_cookie_name(app)
        values = values_of(name, request)
        content = next(filter(None, (self._read(app, value) for value in values)), {})
        opened = Session()
        opened.is_unreadable = bool(values) and not content
        secrets = [content.pop(CSRF_FIELD, None), *values_of(f"{name}_csrf", request)]
        opened.stored_secret = next(filter(_is_secret, secrets), None)
        opened.stored = content
        opened.update(content)
        if opened.stored_secret:
            opened[CSRF_FIELD] = opened.stored_secret
        return opened

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        opened, name = cast(Session, session), self.get_cookie_name(app)
        content = dict(opened)
        secret = content.pop(CSRF_FIELD, None)
        if content != opened.stored and (serializer := self.get_signing_serializer(app)):
            set_cookie(response, name, serializer.dumps(dict(opened)))
        elif secret and secret != opened.stored_secret:
            set_cookie(response, f"{name}_csrf", secret)

    def _read(self, app: Flask, value: str) -> dict[str, Any] | None:
        serializer = self.get_signing_serializer(app)
        try:
            # With a greatest age, a cookie signed by a clock that is ahead would be refused.
            content = serializer.loads(value) if serializer else None
        except BadData:
            return None
        return upgrade(content) if isinstance(content, dict) else None


def current() -> Session:
    return cast(Session, session)


def values_of(name: str, request: Request = request) -> list[str]:
    """Every cookie of this name. A neighbour's stray quote can hide one from `request.cookies`."""
    pairs = (pair.strip().partition("=") for pair in request.headers.get("Cookie", "").split(";"))
    return [value for key, _, value in pairs if key == name and value][:MOST_NAMESAKES]


def set_cookie(response: Response, name: str, value: str) -> None:
    app, settings = current_app, current_app.session_interface
    response.set_cookie(
        name,
        value,
        # An age, unlike a date, means the same whatever this machine's clock says.
        max_age=app.permanent_session_lifetime,
        path=request.script_root or "/",
        domain=settings.get_cookie_domain(app),
        secure=settings.get_cookie_secure(app),
        httponly=settings.get_cookie_httponly(app),
        samesite=settings.get_cookie_samesite(app),
        partitioned=settings.get_cookie_partitioned(app),
    )


def _is_secret(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{1,128}", value) is not None
