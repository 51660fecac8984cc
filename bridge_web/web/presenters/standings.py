"""The standings on one bridge, as this player sees them."""

from collections import Counter
from dataclasses import dataclass

from flask_babel import gettext

from ...identity import Identity
from ...player import Player
from ...score import Score, Verdict
from ...standings import FIRST_ID, Entry, place_of, ranked

ANIMALS = "🐶🐱🐭🐹🐰🦊🐻🐼🐨🐯🦁🐮🐷🐸🐵🐔🐧🦉🐢🐙🦀🐳🦄🐝"
# This is the largest prime of four digits.
TAG_RANGE = 9973


@dataclass(frozen=True)
class Row:
    place: int
    name: str
    # A number tells namesakes apart. It is the same for everyone who sees it.
    tag: str
    score: Score
    is_you: bool


@dataclass(frozen=True)
class Standings:
    rows: list[Row]
    # This is the row of whoever sent the link, unless that was the player.
    sender: Row | None
    verdict: Verdict | None


def standings_on(player: Player, bridge: Identity, sender: Entry | None) -> Standings:
    if sender and sender.id in player.profile.ids:
        sender = None
    own = player.entry(bridge)
    table = player.table(bridge)
    if sender and sender.id not in [entry.id for entry in table]:
        # A full table may have had no room for the sender.
        table = ranked([*table, sender])

    name_counts = Counter(name_of(entry) for entry in table)
    rows = {}
    for entry in table:
        name = name_of(entry)
        rows[entry.id] = Row(
            place=place_of(entry, table),
            name=name,
            tag=_tag_of(entry) if name_counts[name] > 1 else "",
            score=entry.score,
            is_you=entry == own,
        )
    senders_row = rows[sender.id] if sender else None
    verdict = own.score.against(senders_row.score) if own and senders_row else None
    return Standings(list(rows.values()), senders_row, verdict)


def name_of(entry: Entry) -> str:
    if entry.name.text:
        return entry.name.text
    if entry.id < FIRST_ID:
        # The oldest links say nothing of who sent them.
        return gettext("Friend")
    return animal_of(entry)


def animal_of(entry: Entry) -> str:
    return ANIMALS[entry.id % len(ANIMALS)]


def _tag_of(entry: Entry) -> str:
    return f"#{entry.id % TAG_RANGE:04}"
