"""What a challenge link carries."""

from dataclasses import dataclass
from datetime import date

from .game import Game
from .identity import Identity
from .standings import Entry


@dataclass(frozen=True)
class Challenge:
    # The game has not begun.
    game: Game
    identity: Identity
    # The sender's entry is first.
    entries: tuple[Entry, ...]
    # The sender knows of this many players, which may be more than the entries.
    players: int = 1
    language: str = ""

    @property
    def sender(self) -> Entry:
        return self.entries[0]

    @property
    def day(self) -> date | None:
        return self.identity if isinstance(self.identity, date) else None
