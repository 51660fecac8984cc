"""The token of a records link: the totals, the bests under each rule, a profile and a history."""

from io import BytesIO

from ..game import Rule
from ..profile import Profile
from ..records import Bests, Records
from ..seal import Seal
from ..transfer import Transfer
from .history import pack_history, read_history
from .layout import pack_capped, read_number
from .parts import COUNT_SIZE, pack_profile, read_profile

VERSION = 2
TOTAL_SIZE = 4
# A link has a slot for the fewest attempts at each of these lengths under each of these rules,
# whatever the game allows. An empty slot holds 0.
LENGTHS = range(3, 21)
RULES = (Rule.RESTART, Rule.CHECKPOINT)


def write(transfer: Transfer, seal: Seal) -> str:
    fields = [
        VERSION.to_bytes(1),
        _pack_records(transfer.records),
        pack_profile(transfer.profile),
        pack_history(transfer.history.for_moving(), transfer.profile.ids),
    ]
    return seal.close_short(b"".join(fields))


def read(token: str, seal: Seal) -> Transfer:
    """Raise ValueError for a token that is cut, altered or of an unknown version."""
    stream = BytesIO(seal.open_short(token))
    version = read_number(stream, 1)
    if version not in (1, 2):
        raise ValueError("unknown link format")
    records = _read_records(stream)
    profile = Profile() if version == 1 else read_profile(stream)
    return Transfer(records, read_history(stream, profile.ids), profile)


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
