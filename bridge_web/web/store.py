"""A `Player`, to and from the request's cookies. formats/ says what is in them."""

from contextlib import suppress
from dataclasses import replace

from flask import Response, after_this_request, current_app, g, request

from ..formats import game_cookie, standings_cookie
from ..player import Player
from ..standings import Tables
from . import cookies, sources
from .cookies import session
from .exceptions import UnreadableCookie


def load() -> Player:
    """The player as the next request will find them, so this sees what `save` has just stored."""
    player = game_cookie.read(session, current_app.extensions["game_seal"])
    tables = _joined(player.tables, _read_standings())
    browser = player.browser or sources.new_browser_number()
    return replace(player, tables=tables, browser=browser).reconciled()


def save(player: Player) -> None:
    if session.is_unreadable:
        if not request.form.get("replace"):
            raise UnreadableCookie
        session.is_unreadable = False

    if not player.profile.ids:
        profile = replace(player.profile, ids=(sources.new_player_id(),))
        player = replace(player, profile=profile)
    session.update(game_cookie.write(player, current_app.extensions["game_seal"]))
    # Any tables that were in the session go to their own cookie.
    session.pop("tables", None)
    save_standings(player)


def save_standings(player: Player) -> None:
    """Save the standings alone, which even a GET may do."""
    # The standings that are there may open again, once the host mends the key.
    if session.is_unreadable:
        return
    # Writing them back unchanged could undo what another tab has added meanwhile.
    # Their order counts, and those that only a retired key opens are moved to the current one.
    stored = _read_standings("current_standings_seal")
    if list(player.tables.items()) == list(stored.items()):
        return
    seal = current_app.extensions["standings_seal"]
    token = standings_cookie.write(player.tables, seal, player.bridges_in_use(sources.today()))
    g.saved_standings = token

    @after_this_request
    def set_standings_cookie(response: Response) -> Response:
        cookies.set_cookie(response, _standings_cookie_name(), token)
        return response


def has_player() -> bool:
    """Whether the request brought a player."""
    return game_cookie.holds_a_player(session.content_as_read)


def _read_standings(seal: str = "standings_seal") -> Tables:
    if "saved_standings" in g:
        tokens = [g.saved_standings]
    else:
        tokens = cookies.values_of(_standings_cookie_name())
    for token in tokens:
        with suppress(ValueError):
            return standings_cookie.read(token, current_app.extensions[seal])
    return {}


def _joined(in_session: Tables, in_own_cookie: Tables) -> Tables:
    tables = dict(in_own_cookie)
    for bridge, table in in_session.items():
        tables[bridge] = tables.get(bridge, table).including(*table.entries)
    return tables


def _standings_cookie_name() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}_standings"
