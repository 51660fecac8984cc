"""The fields that a player takes in the session. Flask signs them, and writes them as JSON."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from io import BytesIO
from typing import Annotated, Any, TypeVar

import msgspec

from ..game import Game
from ..history import History, Run
from ..identity import Identity
from ..play import Play
from ..player import Player
from ..profile import FIRST_ID, Name, Profile
from ..records import Records
from ..score import Result, Score
from ..seal import Seal
from ..standings import Entry, Tables
from ..tallies import Tallies, total_of
from . import parts, standings_cookie
from .history import pack_history, read_history
from .layout import read_number

# Add a field rather than raising this, because an earlier release cannot read a higher version.
VERSION = 1
# Every game is padded to the size of the largest, so that a sealed one's size says nothing.
# The cipher adds one byte, which makes this a whole number of its blocks.
GAME_SIZE = 463
# These are still read, and the next save takes them out of the session.
RETIRED_FIELDS = ("tables",)
FIELDS = ("game", "records", "history", "profile", "tallies", *RETIRED_FIELDS)

Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
Part = TypeVar("Part")


@dataclass(frozen=True)
class GameField:
    """The JSON that is sealed in `game`. An older cookie may lack any field with a default."""

    id: str
    game: Game
    day: date | None = None
    # This is the bridge's date or number.
    origin: Identity | None = None
    is_practice: bool = False
    is_new_best: bool = False
    rival: Score | None = None
    rival_id: int = 0
    rival_name: str = ""


@dataclass(frozen=True)
class LastDaily:
    day: date
    score: Score


@dataclass(frozen=True)
class OldStreak:
    """The first release kept no history, only these two more fields in `records`."""

    last_daily: LastDaily | None = None
    streak: Count = 0


def write(player: Player, seal: Seal) -> dict[str, Any]:
    """Everything but the standings, which have a cookie of their own."""
    records = msgspec.to_builtins(player.records, str_keys=True)
    # The tallies hold ids, so they are sealed in a field of their own.
    del records["by_browser"]
    fields = {
        "records": records,
        "tallies": seal.close(_pack_tallies(player)),
        "profile": seal.close(parts.pack_profile(player.profile)),
        "history": seal.close(pack_history(player.history, player.profile.ids)),
    }
    if player.play:
        fields["game"] = seal.close(_pack_play(player.play))
    return fields


def read(fields: Mapping[str, Any], seal: Seal, tables: Tables) -> Player:
    """The player, with these tables from the standings cookie.

    Each part is read by itself, so that losing one does not lose the others. An older cookie
    may also hold `day`, the date of its last action, which nothing needs.
    """
    if not holds_a_player(fields):
        return Player(tables=tables)

    def unsealed(name: str, read_part: Callable[[BytesIO], Part]) -> Part | None:
        if name in fields:
            with suppress(ValueError):
                return read_part(BytesIO(seal.open(str(fields[name]))))
        return None

    profile = unsealed("profile", parts.read_profile) or _profile_made_from(fields)
    history = unsealed("history", lambda stream: read_history(stream, profile.ids)) or History()
    records = _read_records(fields)
    browser, tallies = unsealed("tallies", _read_tallies) or (0, ())
    if "tallies" not in fields or _outlived_a_reset(tallies, records):
        browser, tallies = 0, parts.tallies_made_from(records, profile)
    return Player(
        play=unsealed("game", _read_play),
        records=replace(records, by_browser=tallies),
        history=_with_old_streak(history, fields, profile),
        profile=profile,
        tables=_with_old_tables(tables, fields, seal),
        browser=browser,
    )


def holds_a_player(fields: Mapping[str, Any]) -> bool:
    """A session may hold only other things, such as a flashed message."""
    return "records" in fields or "game" in fields


def _pack_play(play: Play) -> bytes:
    rival = play.rival
    stored = GameField(
        id=play.id,
        game=play.game,
        day=play.day,
        origin=play.identity,
        is_practice=play.is_practice,
        is_new_best=play.is_new_best,
        rival=rival.score if rival else None,
        rival_id=rival.id if rival else 0,
        rival_name=rival.name.text if rival else "",
    )
    return msgspec.json.encode(stored).ljust(GAME_SIZE)


def _read_play(stream: BytesIO) -> Play:
    stored = msgspec.json.decode(stream.read(), type=GameField)
    return Play(
        id=stored.id,
        game=stored.game,
        identity=stored.origin or stored.day or parts.number_made_from(stored.game),
        day=stored.day,
        rival=_rival_in(stored),
        is_practice=stored.is_practice,
        is_new_best=stored.is_new_best,
    )


def _rival_in(stored: GameField) -> Entry | None:
    score = stored.rival
    if not score:
        return None
    rival_id = stored.rival_id or parts.id_made_from(score)
    result = Result(score, ended_on_a_fall=not score.won, player_id=rival_id)
    return Entry(result, Name(text=stored.rival_name))


def _pack_tallies(player: Player) -> bytes:
    return player.browser.to_bytes(parts.ID_SIZE) + parts.pack_tallies(player.records.by_browser)


def _read_tallies(stream: BytesIO) -> tuple[int, Tallies]:
    """This browser's number, and every browser's tally."""
    return read_number(stream, parts.ID_SIZE), parts.read_tallies(stream)


def _outlived_a_reset(tallies: Tallies, records: Records) -> bool:
    """A release that knows no tallies leaves them in the cookie when it resets the totals."""
    total = total_of(tallies)
    return total.played > records.played or total.crossed > records.crossed


def _read_records(fields: Mapping[str, Any]) -> Records:
    try:
        return msgspec.convert(fields.get("records"), Records, str_keys=True)
    except ValueError:
        return Records()


def _profile_made_from(fields: Mapping[str, Any]) -> Profile:
    """A cookie that is older than ids needs one, and a GET cannot store it.

    So it is made from the CSRF secret, which is random and stays the same.
    """
    digest = sha256(str(fields.get("csrf_token")).encode()).digest()
    return Profile(ids=(FIRST_ID | int.from_bytes(digest[: parts.ID_SIZE]),))


def _with_old_streak(history: History, fields: Mapping[str, Any], profile: Profile) -> History:
    """Add the last daily and the streak that ended with it, where the history lacks them."""
    try:
        old = msgspec.convert(fields.get("records"), OldStreak)
    except ValueError:
        return history
    last = old.last_daily
    if not last or history.result(last.day):
        return history
    has_quit = not last.score.won
    # A crossing with no streak is what a reset left.
    is_days_go = has_quit or old.streak > 0
    result = Result(last.score, has_quit, is_days_go, profile.id_in_use)
    # JSON holds numbers of any size, and this brings them within those of every other result.
    result = parts.read_result(BytesIO(parts.pack_result(result, profile.ids)), profile.ids)
    history = history.add(last.day, result)
    if has_quit or not old.streak:
        return history
    last_day = last.day.toordinal()
    streak = Run(max(last_day - old.streak + 1, 1), last_day)
    return history.merge(History(runs=(streak,)))


def _with_old_tables(tables: Tables, fields: Mapping[str, Any], seal: Seal) -> Tables:
    """An earlier release kept a newcomer's first table in the session."""
    if "tables" not in fields:
        return tables
    try:
        old_tables = standings_cookie.read(str(fields["tables"]), seal)
    except ValueError:
        return tables
    joined = dict(tables)
    for bridge, table in old_tables.items():
        joined[bridge] = joined.get(bridge, table).including(*table.entries)
    return joined
