"""A game together with where it came from: a day, a friend's link, or neither."""

from dataclasses import dataclass
from datetime import date

from .game import Game
from .identity import Identity
from .score import Result, Score
from .standings import Entry


@dataclass(frozen=True)
class Play:
    id: str
    game: Game
    identity: Identity
    # This is set when the game is that day's go at the daily bridge.
    day: date | None = None
    # This is the friend whose challenge link the game came from.
    rival: Entry | None = None
    is_practice: bool = False
    # The game has ended in fewer attempts than an earlier best, which it has replaced.
    is_new_best: bool = False

    @property
    def turn(self) -> str:
        """A name for this moment of this game that never comes round again."""
        return f"{self.id}.{self.game.attempts}.{len(self.game.moves)}.{self.game.status}"

    @property
    def bridge_day(self) -> date | None:
        """The date of a daily bridge, whether or not this is that day's go."""
        return self.identity if isinstance(self.identity, date) else None

    @property
    def result(self) -> Result:
        return Result(Score.of(self.game), self.game.has_fallen, is_days_go=self.day is not None)

    @property
    def sets_bests(self) -> bool:
        """A friend may have told the panes of a challenge, so only a daily one sets a best."""
        return not self.is_practice and (self.rival is None or self.day is not None)
