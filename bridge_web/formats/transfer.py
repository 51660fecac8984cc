"""A records link: the totals, the bests under each rule, a profile and a history."""

from io import BytesIO
from typing import NamedTuple

from . import history
from .layout import FourBytes, Layout, OneByte, TwoBytes, read_number
from .parts import Profile, pack_profile, read_profile

# A link has a slot for the fewest attempts at each of these lengths, whatever the rules allow.
LENGTHS = range(3, 21)
SLOT_SIZE = 2
MAX_TOTAL = 0xFFFF_FFFF
VERSION_WITHOUT_PROFILE = 1


class Totals(NamedTuple):
    version: OneByte
    played: FourBytes
    crossed: FourBytes
    longest_streak: TwoBytes


class Bests(NamedTuple):
    # This takes one byte, and the slots follow it. An empty slot holds 0.
    longest_without_slip: int
    attempts: dict[int, int]


class Transfer(NamedTuple):
    totals: Totals
    restart: Bests
    checkpoint: Bests
    profile: Profile | None
    history: history.History


TOTALS = Layout(Totals)


def pack(link: Transfer) -> bytes:
    totals = TOTALS.pack(link.totals)
    bests = _pack_bests(link.restart) + _pack_bests(link.checkpoint)
    profile = pack_profile(link.profile) if link.profile else b""
    return totals + bests + profile + history.pack(link.history)


def unpack(content: bytes) -> Transfer:
    stream = BytesIO(content)
    totals = TOTALS.read(stream)
    restart = _read_bests(stream)
    checkpoint = _read_bests(stream)
    profile = None if totals.version == VERSION_WITHOUT_PROFILE else read_profile(stream)
    return Transfer(totals, restart, checkpoint, profile, history.unpack(stream.read()))


def _pack_bests(bests: Bests) -> bytes:
    slots = [bests.attempts.get(length, 0).to_bytes(SLOT_SIZE) for length in LENGTHS]
    return bests.longest_without_slip.to_bytes(1) + b"".join(slots)


def _read_bests(stream: BytesIO) -> Bests:
    longest_without_slip = read_number(stream, 1)
    slots = {length: read_number(stream, SLOT_SIZE) for length in LENGTHS}
    attempts = {length: count for length, count in slots.items() if count}
    return Bests(longest_without_slip, attempts)
