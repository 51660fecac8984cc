"""A game together with where it came from: a day, a friend's link, or neither."""

from dataclasses import dataclass, replace
from datetime import date

from .game import Game
from .identity import Identity, identity_of_panes
from .profile import Name
from .records import Records
from .score import Result, Score
from .standings import Entry


@dataclass(frozen=True)
class Play:
    id: str
    game: Game
    # This is set when the game is that day's go at the daily bridge.
    day: date | None = None
    # This is the sender's score, when the game came from a challenge link.
    rival: Score | None = None
    # This says which bridge it is, where `day` does not.
    origin: Identity | None = None
    is_practice: bool = False
    rival_id: int = 0
    rival_name: str = ""

    @property
    def turn(self) -> str:
        """A name for this moment of this game that never comes round again."""
        return f"{self.id}.{self.game.attempts}.{len(self.game.moves)}.{self.game.status}"

    @property
    def identity(self) -> Identity:
        return self.origin or self.day or identity_of_panes(self.game)

    @property
    def bridge_day(self) -> date | None:
        """The date of a daily bridge, whether or not this is that day's go."""
        return self.identity if isinstance(self.identity, date) else None

    @property
    def result(self) -> Result:
        score = Score.of(self.game)
        verdict = score.against(self.rival) if self.rival else None
        return Result(score, self.game.has_fallen, self.day is not None, verdict)

    @property
    def rival_entry(self) -> Entry | None:
        if not self.rival:
            return None
        return replace(Entry.of(self.rival, self.rival_id), name=Name(text=self.rival_name))

    @property
    def sets_bests(self) -> bool:
        """A friend may have told the panes of a challenge, so only a daily one sets a best."""
        return self.rival is None or self.day is not None

    # Only programs written against an earlier release use this.
    def counted_in(self, records: Records) -> Records:
        return records.add(self.game, day=self.day, sets_bests=self.sets_bests)
