"""A `Player`, to and from the request's cookies. formats/ says what is in them."""

from contextlib import suppress
from dataclasses import replace

from flask import Response, after_this_request, current_app, request

from ..formats import game_cookie, standings_cookie
from ..player import Player
from ..standings import Tables
from . import cookies, sources
from .cookies import session
from .exceptions import UnreadableCookie


def load() -> Player:
    """The player that the request brought, or the one that it has saved since."""
    if session.player is None:
        player = game_cookie.read(session, current_app.extensions["game_seal"], _read_standings())
        session.player = _with_browser_number(player).reconciled()
    return session.player


def save(player: Player) -> None:
    if session.is_unreadable:
        if not request.form.get("replace"):
            raise UnreadableCookie
        session.is_unreadable = False

    player = _with_id(_with_browser_number(player))
    session.update(game_cookie.write(player, current_app.extensions["game_seal"]))
    for name in game_cookie.RETIRED_FIELDS:
        session.pop(name, None)
    save_standings(player)
    session.player = player


def save_standings(player: Player) -> None:
    """Save the standings alone, which even a GET may do."""
    # The standings that are there may open again, once the host mends the key.
    if session.is_unreadable:
        return
    # Writing them back unchanged could undo what another tab has added meanwhile.
    stored = session.stored_tables or {}
    if list(player.tables.items()) == list(stored.items()):
        return
    seal = current_app.extensions["standings_seal"]
    token = standings_cookie.write(player.tables, seal, player.bridges_in_use(sources.today()))
    session.stored_tables = player.tables

    @after_this_request
    def set_standings_cookie(response: Response) -> Response:
        cookies.set_cookie(response, _standings_cookie_name(), token)
        return response


def has_player() -> bool:
    """Whether the request brought a player."""
    return game_cookie.holds_a_player(session.content_as_read)


def _with_id(player: Player) -> Player:
    if player.profile.ids:
        return player
    return replace(player, profile=replace(player.profile, ids=(sources.new_player_id(),)))


def _with_browser_number(player: Player) -> Player:
    return player if player.browser else replace(player, browser=sources.new_browser_number())


def _read_standings() -> Tables:
    """Those that only a retired key opens do not count as stored, so the next save moves them."""
    session.stored_tables = _open_standings("current_standings_seal")
    return session.stored_tables or _open_standings("standings_seal")


def _open_standings(seal_name: str) -> Tables:
    for token in cookies.values_of(_standings_cookie_name()):
        with suppress(ValueError):
            return standings_cookie.read(token, current_app.extensions[seal_name])
    return {}


def _standings_cookie_name() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}_standings"
