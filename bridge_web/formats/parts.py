"""The parts that several formats share: from a bridge's identity to a player's tallies."""

from datetime import date
from io import BytesIO
from typing import NamedTuple

from ..game import UP, Game, Rule
from ..identity import Identity
from ..profile import FIRST_ID, Name, Profile
from ..records import Records
from ..score import Result, Score
from ..standings import Entry
from ..tallies import UNKNOWN_PLAYER, Kind, Source, Tallies, Tally
from .layout import Bit, Layout, ThreeBits, TwoBits, pack_capped, read_bytes, read_number

# These sizes are in bytes.
BRIDGE_NUMBER_SIZE = 6
COUNT_SIZE = 2
ID_SIZE = 4
TIME_SIZE = 4
TALLY_SIZE = 3
# A Korean syllable takes two bytes in this, and three in UTF-8.
NAME_ENCODING = "utf-16-be"


class Flags(NamedTuple):
    """The first byte of a result."""

    id_position: ThreeBits
    # Version 1.0.0 kept a verdict here, which nothing shows. Zero means none.
    verdict: TwoBits
    is_days_go: Bit
    ended_on_a_fall: Bit
    won: Bit


FLAGS = Layout(Flags)


def pack_identity(bridge: Identity) -> bytes:
    if isinstance(bridge, date):
        return b"\1" + bridge.toordinal().to_bytes(BRIDGE_NUMBER_SIZE)
    return b"\0" + bridge.to_bytes(BRIDGE_NUMBER_SIZE)


def read_identity(stream: BytesIO) -> Identity:
    is_daily = read_number(stream, 1)
    number = read_number(stream, BRIDGE_NUMBER_SIZE)
    return date.fromordinal(number) if is_daily else number


def pack_result(result: Result, ids: tuple[int, ...]) -> bytes:
    """A result names its player's id by the position in `ids`."""
    flags = Flags(
        id_position=ids.index(result.player_id) if result.player_id in ids else 0,
        verdict=0,
        is_days_go=result.is_days_go,
        ended_on_a_fall=result.ended_on_a_fall,
        won=result.score.won,
    )
    attempts = pack_capped(result.score.attempts, COUNT_SIZE)
    slips = pack_capped(result.score.slips, COUNT_SIZE)
    return FLAGS.pack(flags) + attempts + slips


def read_result(stream: BytesIO, ids: tuple[int, ...]) -> Result:
    flags = FLAGS.read(stream)
    attempts = read_number(stream, COUNT_SIZE)
    slips = read_number(stream, COUNT_SIZE)
    # A damaged profile is replaced by one with a single id, which then takes every result.
    player_id = ids[min(flags.id_position, len(ids) - 1)] if ids else 0
    score = Score(flags.won, attempts, slips)
    return Result(score, flags.ended_on_a_fall, flags.is_days_go, player_id)


def pack_name(name: Name) -> bytes:
    text = name.text.encode(NAME_ENCODING)
    return pack_capped(name.chosen_at, TIME_SIZE) + len(text).to_bytes(1) + text


def read_name(stream: BytesIO) -> Name:
    chosen_at = read_number(stream, TIME_SIZE)
    text = read_bytes(stream, read_number(stream, 1))
    return Name(chosen_at, text.decode(NAME_ENCODING))


def pack_ids(ids: tuple[int, ...]) -> bytes:
    return len(ids).to_bytes(1) + b"".join(one_id.to_bytes(ID_SIZE) for one_id in ids)


def read_ids(stream: BytesIO) -> tuple[int, ...]:
    count = read_number(stream, 1)
    return tuple(read_number(stream, ID_SIZE) for _ in range(count))


def pack_profile(profile: Profile) -> bytes:
    return pack_ids(profile.ids) + pack_name(profile.name)


def read_profile(stream: BytesIO) -> Profile:
    return Profile(read_ids(stream), read_name(stream))


def pack_entry(entry: Entry) -> bytes:
    result = pack_result(entry.result, (entry.id,))
    return entry.id.to_bytes(ID_SIZE) + result + pack_name(entry.name)


def read_entry(stream: BytesIO) -> Entry:
    player_id = read_number(stream, ID_SIZE)
    return Entry(read_result(stream, (player_id,)), read_name(stream))


def pack_tallies(tallies: Tallies) -> bytes:
    content = len(tallies).to_bytes(1)
    for tally in tallies:
        content += pack_ids(tuple(sorted(source.number for source in tally.sources)))
        content += pack_capped(tally.played, TALLY_SIZE) + pack_capped(tally.crossed, TALLY_SIZE)
    return content


def read_tallies(stream: BytesIO) -> Tallies:
    tallies = []
    for _ in range(read_number(stream, 1)):
        sources = frozenset(source_numbered(number) for number in read_ids(stream))
        played = read_number(stream, TALLY_SIZE)
        crossed = read_number(stream, TALLY_SIZE)
        tallies.append(Tally(sources, played, crossed))
    return tuple(tallies)


def source_numbered(number: int) -> Source:
    """Only a source's number is stored, and its range gives the kind."""
    if not number:
        return UNKNOWN_PLAYER
    return Source(Kind.PLAYER if number >= FIRST_ID else Kind.BROWSER, number)


def tallies_made_from(records: Records, profile: Profile) -> Tallies:
    """Totals that were stored without tallies may hold the games of any browser with these ids."""
    if not records.played:
        return ()
    sources = [Source(Kind.PLAYER, player_id) for player_id in profile.ids] or [UNKNOWN_PLAYER]
    return (Tally(frozenset(sources), records.played, records.crossed),)


def panes_of(game: Game) -> int:
    """A bit for each step, from the lowest, which is set where the upper pane holds."""
    return sum(1 << index for index, side in enumerate(game.bridge) if side == UP)


def number_made_from(game: Game) -> int:
    """The number of a bridge that was stored without one. It is above every date's ordinal."""
    is_checkpoint = game.rule is Rule.CHECKPOINT
    return is_checkpoint << 32 | game.length << 24 | panes_of(game)


def id_made_from(score: Score) -> int:
    """The id of a sender who was stored without one. The same link gives the same row again."""
    attempts = score.attempts % 2**15
    slips = score.slips % 2**15
    return score.won << 30 | attempts << 15 | slips
