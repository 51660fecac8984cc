"""The token of a records link: the totals, the bests, a profile, the tallies and a history."""

import zlib
from dataclasses import replace
from io import BytesIO

from ..game import Rule
from ..history import History
from ..profile import Profile
from ..records import Bests, Records
from ..seal import Seal
from ..transfer import Transfer
from .history import pack_history, read_history
from .layout import pack_capped, read_number
from .parts import (
    COUNT_SIZE,
    pack_profile,
    pack_tallies,
    read_profile,
    read_tallies,
    tallies_made_from,
)

VERSION = 3
# Once this many bytes are sealed, they make a token of 750 characters.
MOST_BYTES = 542
TOTAL_SIZE = 4
# A link has a slot for the fewest attempts at each of these lengths under each of these rules,
# whatever the game allows. An empty slot holds 0.
LENGTHS = range(3, 21)
RULES = (Rule.RESTART, Rule.CHECKPOINT)
# This may follow the compressed data, where a release that does not know it never looks.
HAS_FRIENDS = b"\1"


def write(transfer: Transfer, seal: Seal) -> str:
    """A link that would be too long leaves out its oldest results, and never a tally."""
    history = transfer.history.for_moving()
    while len(_pack(transfer, history)) > MOST_BYTES:
        history = history.without_oldest()
    return seal.close_short(_pack(transfer, history))


def read(token: str, seal: Seal) -> Transfer:
    """Raise ValueError for a token that is cut, altered or of an unknown version."""
    stream = BytesIO(seal.open_short(token))
    version = read_number(stream, 1)
    if version not in (1, 2, 3):
        raise ValueError("unknown link format")
    decompressor = zlib.decompressobj()
    if version == 3:
        stream = BytesIO(decompressor.decompress(stream.read()))
    records = _read_records(stream)
    profile = Profile() if version == 1 else read_profile(stream)
    tallies = read_tallies(stream) if version == 3 else tallies_made_from(records, profile)
    history = read_history(stream, profile.ids)
    has_friends = decompressor.unused_data.startswith(HAS_FRIENDS)
    return Transfer(replace(records, by_browser=tallies), history, profile, has_friends)


def _pack(transfer: Transfer, history: History) -> bytes:
    fields = [
        _pack_records(transfer.records),
        pack_profile(transfer.profile),
        pack_tallies(transfer.records.by_browser),
        pack_history(history, transfer.profile.ids),
    ]
    # Most counts are small, so compression makes the room for the tallies.
    content = VERSION.to_bytes(1) + zlib.compress(b"".join(fields))
    return content + HAS_FRIENDS if transfer.has_friends else content


def _pack_records(records: Records) -> bytes:
    fields = [
        pack_capped(records.played, TOTAL_SIZE),
        pack_capped(records.crossed, TOTAL_SIZE),
        pack_capped(records.longest_streak, COUNT_SIZE),
        *(_pack_bests(records.bests_under(rule)) for rule in RULES),
    ]
    return b"".join(fields)


def _read_records(stream: BytesIO) -> Records:
    played = read_number(stream, TOTAL_SIZE)
    crossed = read_number(stream, TOTAL_SIZE)
    longest_streak = read_number(stream, COUNT_SIZE)
    slots = {rule: _read_bests(stream) for rule in RULES}
    bests = {rule: under_rule for rule, under_rule in slots.items() if under_rule.attempts}
    return Records(played, crossed, bests, longest_streak)


def _pack_bests(bests: Bests) -> bytes:
    slots = [pack_capped(bests.attempts.get(length, 0), COUNT_SIZE) for length in LENGTHS]
    return pack_capped(bests.longest_without_slip, 1) + b"".join(slots)


def _read_bests(stream: BytesIO) -> Bests:
    longest_without_slip = read_number(stream, 1)
    slots = {length: read_number(stream, COUNT_SIZE) for length in LENGTHS}
    attempts = {length: count for length, count in slots.items() if count}
    return Bests(attempts, longest_without_slip)
