"""One browser's game and records, and the moment at which a game is counted."""

from dataclasses import dataclass, field, replace
from datetime import date

from .game import Game
from .records import Records
from .score import Score


@dataclass(frozen=True)
class Play:
    """A game and where it came from."""

    id: str
    game: Game
    day: date | None = None  # set when it is that day's go at the daily bridge
    rival: Score | None = None  # set when it came from a challenge link

    @property
    def turn(self) -> str:
        """A name for this moment of this game that never comes round again."""
        return f"{self.id}.{self.game.attempts}.{len(self.game.moves)}.{self.game.status}"

    def counted_in(self, records: Records) -> Records:
        return records.add(self.game, day=self.day, sets_bests=self.rival is None)


@dataclass(frozen=True)
class Player:
    play: Play | None = None
    records: Records = field(default_factory=Records)

    @property
    def game_id(self) -> str:
        return self.play.id if self.play else ""

    @property
    def turn(self) -> str:
        return self.play.turn if self.play else ""

    @property
    def under_way(self) -> Play | None:
        return self.play if self.play and not self.play.game.is_over else None

    def may_start_daily(self, today: date) -> bool:
        is_playing_it = self.under_way and self.under_way.day and self.under_way.day >= today
        return not is_playing_it and not self.records.daily_result(today)

    def start(self, play: Play) -> "Player":
        """Leave any game under way. It counts as quit if it is a daily or has had a move."""
        left = self.under_way
        if left and (left.day or left.game.known):
            return Player(play, left.counted_in(self.records))
        return Player(play, self.records)

    def advance(self, game: Game) -> "Player":
        """Go on to `game`. Only the action that ends a game counts it, so it counts once."""
        if not self.under_way:
            raise ValueError("no game is under way")
        play = replace(self.under_way, game=game)
        return Player(play, play.counted_in(self.records) if game.is_over else self.records)
