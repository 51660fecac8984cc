"""A `Player`, to and from the session. docs/formats.md describes what is stored."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from hashlib import sha256
from io import BytesIO
from typing import TypeVar

import msgspec
from flask import Response, after_this_request, current_app, request

from .. import standings
from ..history import History
from ..player import Play, Player
from ..records import Records
from ..standings import Cuts, Profile, Tables
from . import cookies, sources
from .cookies import session
from .exceptions import UnreadableCookie

# Every game is padded to the size of the largest, so that a sealed one's size says nothing.
# The cipher adds one byte, which makes this a whole number of its blocks.
GAME_SIZE = 447

Part = TypeVar("Part")


def load() -> Player:
    return with_standings(load_without_standings())


def load_without_standings() -> Player:
    """Each part is read by itself, so that losing one does not lose the others."""
    player = Player(_read_play(), _read_records(), _read_history(), _read_profile())
    return player.reconciled()


def with_standings(player: Player) -> Player:
    tables, cuts = _read_standings_cookie()
    # An earlier release kept a newcomer's first table in the game's cookie.
    waiting = _unseal(session.get("tables"), standings.unpack_with_cuts)
    if waiting:
        waiting_tables, waiting_cuts = waiting
        cuts = {**waiting_cuts, **cuts}
        for bridge, table in waiting_tables.items():
            tables = standings.add(tables, bridge, table)
    if not tables:
        return player
    return replace(player, tables=tables, cuts=cuts).reconciled()


def save(player: Player) -> None:
    """Save everything but the standings, which have a cookie of their own."""
    if session.is_unreadable:
        if not request.form.get("replace"):
            raise UnreadableCookie
        session.is_unreadable = False

    if "tables" in session:
        save_standings(with_standings(player))
        del session["tables"]

    profile = player.profile
    if not profile.ids:
        profile = _new_profile(secrets.token_bytes(4))
    session["profile"] = _seal(profile.to_bytes())
    session["day"] = str(sources.today())
    session["records"] = msgspec.to_builtins(player.records, str_keys=True)
    if player.play:
        session["game"] = _seal(msgspec.json.encode(player.play).ljust(GAME_SIZE))
    if player.history != History() or "history" in session:
        session["history"] = _seal(player.history.to_bytes())


def save_standings(player: Player) -> None:
    # The standings that are there may open again, once the host mends the key.
    if session.is_unreadable:
        return
    packed = standings.pack(player.tables, player.cuts, sources.today())
    token = _seal(packed, "standings_seal")

    @after_this_request
    def set_standings_cookie(response: Response) -> Response:
        cookies.set_cookie(response, _standings_cookie_name(), token)
        return response


def has_player() -> bool:
    """Whether the request brought a player. A session may hold other things, such as a flash."""
    return "records" in session.content_as_read or "game" in session.content_as_read


def has_records() -> bool:
    return _read_records().played > 0


def last_acted_on(day: date) -> bool:
    return session.get("day") == str(day)


def _read_play() -> Play | None:
    return _unseal(session.get("game"), lambda content: msgspec.json.decode(content, type=Play))


def _read_records() -> Records:
    try:
        return msgspec.convert(session.get("records"), Records, str_keys=True)
    except ValueError:
        return Records()


def _read_history() -> History:
    return _unseal(session.get("history"), History.from_bytes) or History()


def _read_profile() -> Profile:
    profile = _unseal(session.get("profile"), lambda content: Profile.read(BytesIO(content)))
    if profile:
        return profile
    if has_player():
        # This cookie is older than ids. A GET cannot store a new one, so the id is made from
        # the CSRF secret, which is random and stays the same.
        return _new_profile(sha256(str(session.csrf_secret_as_read).encode()).digest())
    return Profile()


def _new_profile(randomness: bytes) -> Profile:
    player_id = standings.FIRST_ID | int.from_bytes(randomness[:4])
    return Profile(ids=(player_id,))


def _read_standings_cookie() -> tuple[Tables, Cuts]:
    for token in cookies.values_of(_standings_cookie_name()):
        tables_and_cuts = _unseal(token, standings.unpack_with_cuts, "standings_seal")
        if tables_and_cuts:
            return tables_and_cuts
    return {}, {}


def _standings_cookie_name() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}_standings"


def _seal(content: bytes, seal: str = "game_seal") -> str:
    return str(current_app.extensions[seal].close(content))


def _unseal(token: object, decode: Callable[[bytes], Part], seal: str = "game_seal") -> Part | None:
    """Return None for a part that is missing or damaged."""
    if not token:
        return None
    try:
        return decode(current_app.extensions[seal].open(str(token)))
    except ValueError:
        return None
