"""The player, to and from the cookies. Stored field names are those of the root's dataclasses."""

import re
import secrets
from collections.abc import Callable
from datetime import date
from hashlib import sha256
from io import BytesIO
from typing import Any, TypeVar, cast

import flask
import msgspec
from flask import Flask, Request, Response, abort, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from .. import standings
from ..history import History
from ..player import Play, Player
from ..records import Records
from ..standings import Profile
from . import sources

VERSION = 1  # add a field rather than raising this: an earlier release cannot read a higher one
# Games are padded to the size of the largest, so that a sealed one's size says nothing.
GAME_SIZE = 383  # one short of whole cipher blocks, as the cipher adds a byte

Part = TypeVar("Part")


class Session(SecureCookieSession):
    stored: dict[str, Any]  # the cookie's content as it was read, less the CSRF secret
    stored_secret: str | None
    is_unreadable: bool  # a cookie is there, but from another key or a newer version
    new_tables: str | None = None


session = cast(Session, flask.session)


class CookieSessions(SecureCookieSessionInterface):
    """Flask's signed session, changed so that looking at a page never writes it.

    Drawing a form makes a CSRF secret. Until an action, that waits in a cookie of its own.
    """

    def open_session(self, app: Flask, request: Request) -> Session:
        name = self.get_cookie_name(app)
        values = cookies_named(name, request)
        opened = Session(next(filter(None, (self._read(app, value) for value in values)), {}))
        opened.is_unreadable = bool(values) and not opened
        found = map(str, [opened.pop("csrf_token", ""), *cookies_named(f"{name}_csrf", request)])
        opened.stored = dict(opened)
        opened.stored_secret = next(filter(re.compile("[0-9a-f]{1,128}").fullmatch, found), None)
        if opened.stored_secret:
            opened["csrf_token"] = opened.stored_secret
        return opened

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        opened, name, content = cast(Session, session), self.get_cookie_name(app), dict(session)
        secret = content.pop("csrf_token", None)
        if content != opened.stored and (serializer := self.get_signing_serializer(app)):
            set_cookie(response, name, serializer.dumps(dict(opened)))
        elif secret and secret != opened.stored_secret:
            set_cookie(response, f"{name}_csrf", secret)
        if opened.new_tables:
            set_cookie(response, f"{name}_standings", opened.new_tables)

    def _read(self, app: Flask, value: str) -> dict[str, Any] | None:
        serializer = self.get_signing_serializer(app)
        try:
            # With a greatest age, a cookie signed by a clock that is ahead would be refused.
            content = serializer.loads(value) if serializer else None
        except BadData:
            return None
        return content if isinstance(content, dict) and content.get("version") == VERSION else None


def cookies_named(name: str, request: Request = request) -> list[str]:
    """A neighbour's stray quote, or a namesake, can hide a cookie from `request.cookies`."""
    pairs = re.split("[;,]", request.headers.get("Cookie", ""))
    found = (pair.strip().partition("=") for pair in pairs)
    return [value for key, _, value in found if key == name and value][:8]


def set_cookie(response: Response, name: str, value: str) -> None:
    app, settings = current_app, current_app.session_interface
    path = app.config["SESSION_COOKIE_PATH"] or request.script_root or settings.get_cookie_path(app)
    response.set_cookie(
        name,
        value,
        # An age, unlike a date, means the same whatever this machine's clock says.
        max_age=app.permanent_session_lifetime,
        path=path,
        domain=settings.get_cookie_domain(app),
        secure=settings.get_cookie_secure(app),
        httponly=settings.get_cookie_httponly(app),
        samesite=settings.get_cookie_samesite(app),
        partitioned=settings.get_cookie_partitioned(app),
    )


def load() -> Player:
    """Read each part by itself, so that losing one does not lose the others."""
    try:
        records = msgspec.convert(session.get("records"), Records, str_keys=True)
    except ValueError:
        records = Records()
    play = _unseal(session.get("game"), lambda content: msgspec.json.decode(content, type=Play))
    history = _unseal(session.get("history"), History.from_bytes) or History()
    profile = _unseal(session.get("profile"), lambda content: Profile.read(BytesIO(content)))
    if session.stored and not profile:
        # A cookie from before ids. No GET may store one, so it comes from the random secret.
        profile = _new_profile(sha256(str(session.stored_secret).encode()).digest())
    tables = _stored_tables()
    for bridge, table in (_unseal(session.get("tables"), standings.unpack) or {}).items():
        tables = standings.add(tables, bridge, table)
    return Player(play, records, history, profile or Profile(), tables).reconciled()


def save(player: Player) -> None:
    if session.is_unreadable and not request.form.get("replace"):
        abort(409)  # views/errors.py asks first
    seal = current_app.extensions["game_seal"].close
    profile = player.profile if player.profile.ids else _new_profile(secrets.token_bytes(4))
    session["version"], session["day"] = VERSION, str(sources.today())
    session["records"] = msgspec.to_builtins(player.records, str_keys=True)
    session["profile"] = seal(profile.to_bytes())
    if player.play:
        session["game"] = seal(msgspec.json.encode(player.play).ljust(GAME_SIZE))
    if player.history != History() or "history" in session:
        session["history"] = seal(player.history.to_bytes())
    session.pop("tables", None)
    save_tables(player)
    if player.tables and not session.stored:
        session["tables"] = seal(standings.pack(player.tables))  # until the next action


def is_from(day: date) -> bool:
    """Whether the player's last action was on this day."""
    return session.get("day") == str(day)


def save_tables(player: Player) -> None:
    # A request that came without the game's cookie may lack the tables too, and would erase them.
    if session.stored and player.tables != _stored_tables():
        seal = current_app.extensions["standings_seal"]
        session.new_tables = seal.close(standings.pack(player.tables))


def _stored_tables() -> standings.Tables:
    tokens = cookies_named(f"{current_app.config['SESSION_COOKIE_NAME']}_standings")
    found = (_unseal(token, standings.unpack, "standings") for token in tokens)
    return next(filter(None, found), {})


def _new_profile(randomness: bytes) -> Profile:
    return Profile((standings.FIRST_ID | int.from_bytes(randomness[:4]),))


def _unseal(token: object, decode: Callable[[bytes], Part], purpose: str = "game") -> Part | None:
    try:
        return decode(current_app.extensions[f"{purpose}_seal"].open(str(token))) if token else None
    except ValueError:
        return None
