"""The standings on one bridge, as this player sees them."""

from collections import Counter
from dataclasses import dataclass

from flask_babel import gettext as _

from ...identity import Identity
from ...player import Player
from ...score import Score, Verdict
from ...standings import Entry, Table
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
    # This is empty until the player has chosen one.
    nickname: str
    # A number tells namesakes apart. It is the same for everyone who sees it.
    tag: str
    score: Score
    # This is the player's result that counts. Any other of theirs is from another browser.
    is_you: bool
    is_you_elsewhere: bool
    is_sender: bool


@dataclass(frozen=True)
class Standings:
    rows: list[Row]
    players: int
    # Rows may be missing, so there may be more players than that.
    is_cut: bool

    @property
    def has_friends(self) -> bool:
        return any(not row.is_you for row in self.rows)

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

    @property
    def is_winning(self) -> bool:
        """Whether the player is told of a win against one friend, or else of first place."""
        if self.verdict and not self.is_group:
            return self.verdict is Verdict.WIN
        you = self.you
        return you is not None and you.has_place and you.place == 1 and you.is_place_sure


def standings_on(player: Player, bridge: Identity, sender: Entry | None = None) -> Standings:
    if sender and sender.id in player.profile.ids:
        sender = None
    own = player.entry(bridge)
    table = player.table(bridge)
    if own and all(entry.id in player.profile.ids for entry in table.entries):
        # Results from the player's other browsers are nobody to rank against.
        table = Table((own,))
    if sender:
        # A full table may have had no room for the sender.
        table = table.including(sender)
    has_anyone_crossed = any(entry.score.won for entry in table.entries)
    place_counts = Counter(table.place_of(entry) for entry in table.entries)
    look_counts = Counter(look_of(_name_of(entry)) for entry in table.entries)

    rows = []
    for entry in table.entries:
        place = table.place_of(entry)
        name = _name_of(entry)
        is_you = own is not None and entry.id == own.id
        row = Row(
            place=place,
            has_place=has_anyone_crossed,
            is_place_sure=table.is_sure(place),
            is_joint=place_counts[place] > 1,
            name=name,
            nickname=entry.name.text,
            tag=_tag_of(entry) if look_counts[look_of(name)] > 1 else "",
            score=entry.score,
            is_you=is_you,
            is_you_elsewhere=entry.id in player.profile.ids and not is_you,
            is_sender=sender is not None and entry.id == sender.id,
        )
        rows.append(row)
    players = table.fewest_players(has_played=own is not None)
    return Standings(rows, players, table.is_cut)


def _name_of(entry: Entry) -> str:
    if entry.name.text:
        return entry.name.text
    if entry.is_anonymous:
        return _("Friend")
    return ANIMALS[entry.id % len(ANIMALS)]


def _tag_of(entry: Entry) -> str:
    return f"#{entry.id % TAG_RANGE:04}"
