"""The standings on one bridge, as this player sees them."""

from collections import Counter
from dataclasses import dataclass

from flask_babel import gettext

from ...identity import Identity
from ...player import Player
from ...score import Score, Verdict
from ...standings import FIRST_ID, Entry, Table, place_of, ranked
from ..names import look_of

ANIMALS = "🐶🐱🐭🐹🐰🦊🐻🐼🐨🐯🦁🐮🐷🐸🐵🐔🐧🦉🐢🐙🦀🐳🦄🐝"
# This is the largest prime of four digits.
TAG_RANGE = 9973
SMALLEST_GROUP = 3


@dataclass(frozen=True)
class Row:
    place: int
    # A quit has no place until somebody has crossed.
    has_place: bool
    # Where rows may be missing, the true place may be lower than this one.
    is_place_sure: bool
    is_joint: bool
    name: str
    # A number tells namesakes apart. It is the same for everyone who sees it.
    tag: str
    score: Score
    is_you: bool
    is_sender: bool


@dataclass(frozen=True)
class Standings:
    rows: list[Row]
    players: int
    # Rows may be missing, so there may be more players than that.
    is_cut: bool

    @property
    def is_group(self) -> bool:
        """In a group, a place says more than a verdict against whoever posted last."""
        return self.players >= SMALLEST_GROUP

    @property
    def you(self) -> Row | None:
        return next((row for row in self.rows if row.is_you), None)

    @property
    def sender(self) -> Row | None:
        """The row of whoever sent the link, unless that was the player."""
        return next((row for row in self.rows if row.is_sender), None)

    @property
    def verdict(self) -> Verdict | None:
        if not self.you or not self.sender:
            return None
        return self.you.score.against(self.sender.score)


def standings_on(player: Player, bridge: Identity, sender: Entry | None = None) -> Standings:
    if sender and sender.id in player.profile.ids:
        sender = None
    table = _with_sender(player.table(bridge), sender)
    sure_places = player.sure_places(bridge)
    has_anyone_crossed = any(entry.score.won for entry in table)
    place_counts = Counter(place_of(entry, table) for entry in table)
    look_counts = Counter(look_of(name_of(entry)) for entry in table)

    rows = []
    for entry in table:
        place = place_of(entry, table)
        name = name_of(entry)
        row = Row(
            place=place,
            has_place=has_anyone_crossed,
            is_place_sure=sure_places is None or place <= sure_places,
            is_joint=place_counts[place] > 1,
            name=name,
            tag=_tag_of(entry) if look_counts[look_of(name)] > 1 else "",
            score=entry.score,
            is_you=entry.id in player.profile.ids,
            is_sender=sender is not None and entry.id == sender.id,
        )
        rows.append(row)
    players = max(player.fewest_players(bridge), len(rows))
    return Standings(rows, players, is_cut=sure_places is not None)


def _with_sender(table: Table, sender: Entry | None) -> Table:
    """A full table may have had no room for the sender."""
    if sender and sender.id not in [entry.id for entry in table]:
        return ranked([*table, sender])
    return table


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
