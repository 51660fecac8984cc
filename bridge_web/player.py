"""One browser's game, records and history, and the moment at which a game is counted."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum

from .challenge import Challenge, Identity, identity_of_panes
from .game import Game
from .history import History, Result
from .records import DailyResult, Records
from .score import Score

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Play:
    """A game and where it came from."""

    id: str
    game: Game
    day: date | None = None  # set when it is that day's go at the daily bridge
    rival: Score | None = None  # set when it came from a challenge link
    origin: Identity | None = None  # which bridge it is, where `day` does not say
    is_practice: bool = False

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

    def counted_in(self, records: Records) -> Records:
        sets_bests = self.rival is None or self.day is not None
        return records.add(self.game, day=self.day, sets_bests=sets_bests)


class Offer(StrEnum):
    """What accepting a challenge would do."""

    CARRY_ON = "carry-on"
    PRACTICE = "practice"
    DAILY = "daily"
    CHALLENGE = "challenge"


@dataclass(frozen=True)
class Player:
    play: Play | None = None
    records: Records = field(default_factory=Records)
    history: History = field(default_factory=History)

    @property
    def game_id(self) -> str:
        return self.play.id if self.play else ""

    @property
    def turn(self) -> str:
        return self.play.turn if self.play else ""

    @property
    def under_way(self) -> Play | None:
        return self.play if self.play and not self.play.game.is_over else None

    def day_played(self, today: date) -> date | None:
        """The day whose result stands for today's."""
        if self.history.result(today):
            return today
        last = self.records.daily_result(today)
        # Tomorrow's closes today, as the clock may be behind. But it may have been ahead,
        # so today stays open where a streak hangs on it.
        if last and (last.day == today or not self.history.streak_up_to(today - ONE_DAY)):
            return last.day
        return None

    def unfinished_day(self, today: date) -> date | None:
        """The day of a daily bridge under way that can still keep the streak alive."""
        day = self.under_way.day if self.under_way else None
        return day if day and day >= today - ONE_DAY else None

    def may_start_daily(self, today: date) -> bool:
        is_playing_it = self.under_way and self.under_way.day and self.under_way.day >= today
        return not is_playing_it and not self.day_played(today)

    def streak_on(self, today: date) -> int:
        return self.history.streak_on(min(today, self.unfinished_day(today) or today))

    def start(self, play: Play) -> "Player":
        """Leave any game under way. It counts as quit if it is a daily or has had a move."""
        left = self.under_way
        player = self._count(left) if left and (left.day or left.game.known) else self
        return replace(player, play=play)

    def advance(self, game: Game) -> "Player":
        """Go on to `game`. Only the action that ends a game counts it, so it counts once."""
        if not self.under_way:
            raise ValueError("no game is under way")
        play = replace(self.under_way, game=game)
        return replace(self._count(play) if game.is_over else self, play=play)

    def offer(self, challenge: Challenge, today: date) -> Offer:
        if self.under_way and self.under_way.identity == challenge.identity:
            return Offer.CARRY_ON
        if self.history.result(challenge.identity):
            return Offer.PRACTICE
        return Offer.DAILY if challenge.day and challenge.day >= today else Offer.CHALLENGE

    def accept(self, challenge: Challenge, today: date, new_id: str) -> "Player":
        offer = self.offer(challenge, today)
        if self.play and offer is Offer.CARRY_ON:
            return replace(self, play=replace(self.play, rival=challenge.score))
        day = challenge.day if offer is Offer.DAILY else None
        is_practice = offer is Offer.PRACTICE
        return self.start(
            Play(new_id, challenge.game, day, challenge.score, challenge.identity, is_practice)
        )

    def reset(self, today: date) -> "Player":
        return Player(self.play, self.records.reset(today), self.history.reset())

    def merge(self, records: Records, history: History) -> "Player":
        """Take in what another browser holds. Doing so again changes nothing."""
        merged = Player(self.play, self.records.merge(records), self.history.merge(history))
        goes = [day for day, result in merged.history.dailies.items() if result.is_days_go]
        return (merged._with_last_daily(max(goes)) if goes else merged).reconciled()

    def reconciled(self) -> "Player":
        """Bring the history into line with a game and records that were kept without one."""
        play, history, last = self.play, self.history, self.records.last_daily
        streak = self.records.streak if last and last.score.won else 0
        if last and not history.result(last.day):
            # A crossing with no streak is what a reset leaves.
            is_days_go = bool(streak) or not last.score.won
            history = history.add(last.day, Result(last.score, not last.score.won, is_days_go))
        if last and streak:
            history = history.with_streak(last.day, streak)
        if play and not play.is_practice:
            if play.game.is_over:
                history = history.add(play.identity, play.result)
            elif (play.origin or play.day) and history.result(play.identity):
                play = replace(play, day=None, origin=play.identity, is_practice=True)
        return Player(play, self.records, history)

    def _count(self, play: Play) -> "Player":
        if play.is_practice:
            return self
        history = self.reconciled().history.add(play.identity, play.result)
        # Streaks come from the history. The records know one day, which may be a wrong one.
        records = replace(play.counted_in(self.records), longest_streak=self.records.longest_streak)
        counted = Player(self.play, records, history)
        return counted._with_last_daily(play.day) if play.day else counted

    def _with_last_daily(self, day: date) -> "Player":
        result = self.history.result(day)
        last = DailyResult(day, result.score) if result else self.records.last_daily
        longest = max([self.records.longest_streak, *(run.length for run in self.history.streaks)])
        streak = self.history.streak_up_to(day)
        records = replace(self.records, last_daily=last, streak=streak, longest_streak=longest)
        return replace(self, records=records)
