"""The player, to and from the session.

The stored field names are those of the dataclasses in the package root.
"""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from flask import Flask, current_app, session

from ..history import History
from ..player import Play, Player
from ..records import Records
from ..seal import Seal
from . import upgrades
from .cookies import CookieSessions

# Games are padded to one size, so that a sealed one's size says nothing. This holds the largest,
# and is one short of whole 16-byte cipher blocks because the cipher adds at least a byte.
GAME_SIZE = 383

Part = TypeVar("Part")


def init_app(app: Flask, seal: Seal) -> None:
    app.session_interface = CookieSessions()
    app.extensions["game_seal"] = seal


def load() -> Player:
    """Read the three parts apart, so that losing one does not lose the others."""
    play = _unseal("game", lambda content: msgspec.json.decode(content, type=Play))
    history = _unseal("history", History.from_bytes) or History()
    return Player(play, _read_records(), history).reconciled()


def save(player: Player) -> None:
    seal: Seal = current_app.extensions["game_seal"]
    session["version"] = upgrades.VERSION
    session["records"] = msgspec.to_builtins(player.records, str_keys=True)
    if player.play:
        session["game"] = seal.close(msgspec.json.encode(player.play).ljust(GAME_SIZE))
    if player.history != History() or "history" in session:
        # Sealed, because a bridge from a version 1 link is known by its panes.
        session["history"] = seal.close(player.history.to_bytes())


def _unseal(name: str, decode: Callable[[bytes], Part]) -> Part | None:
    token = session.get(name)
    if not isinstance(token, str):
        return None
    try:
        return decode(current_app.extensions["game_seal"].open(token))
    except (ValueError, msgspec.DecodeError):
        return None


def _read_records() -> Records:
    try:
        return msgspec.convert(session.get("records"), Records, str_keys=True)
    except (ValueError, msgspec.ValidationError):
        return Records()
