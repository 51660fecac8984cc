"""One browser's game, records and history, and the moment at which a game is counted."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum

from . import standings
from .challenge import Challenge, Identity, identity_of_panes
from .game import Game
from .history import History
from .records import Records
from .score import Result, Score
from .standings import Entry, Profile, Table, Tables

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
    rival_id: int = 0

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
        return Entry.of(self.rival, self.rival_id) if self.rival else None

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
    profile: Profile = field(default_factory=Profile)
    tables: Tables = field(default_factory=dict)  # the entries of the links that were opened

    def __post_init__(self) -> None:
        object.__setattr__(self, "history", self.records.fill(self.history))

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

    def meet(self, challenge: Challenge) -> "Player":
        """Take in a link's entries, as opening it does."""
        bridge, own = challenge.identity, self.entry(challenge.identity)
        if own and [own.id] == [entry.id for entry in challenge.table]:
            return self  # the player's own link, which should not take another table's room
        tables = standings.add(self.tables, bridge, challenge.table)
        history = self._with_own_entry(self.history, bridge, challenge.table)
        return replace(self, history=history, tables=tables).reconciled()

    def accept(self, challenge: Challenge, today: date, new_id: str) -> "Player":
        player, sender = self.meet(challenge), challenge.table[0]
        offer = player.offer(challenge, today)
        rival = None if sender.id in self.profile.ids else sender.score
        if player.play and offer is Offer.CARRY_ON:
            return replace(player, play=replace(player.play, rival=rival, rival_id=sender.id))
        day = challenge.day if offer is Offer.DAILY else None
        is_practice = offer is Offer.PRACTICE
        play = Play(new_id, challenge.game, day, rival, challenge.identity, is_practice, sender.id)
        return player.start(play)

    def entry(self, bridge: Identity) -> Entry | None:
        """This player's own row."""
        result = self.history.result(bridge)
        if not (result and self.profile.ids):
            return None
        return Entry(self.profile.id_of(result), result, self.profile.name)

    def table(self, bridge: Identity) -> Table:
        """Everyone who is known to have played the bridge, this player included."""
        entries = {entry.id: entry for entry in self.tables.get(bridge, ())}
        if self.play and self.play.identity == bridge and (rival := self.play.rival_entry):
            entries.setdefault(rival.id, rival)  # the table may have been lost
        others = [entry for entry in entries.values() if entry.id not in self.profile.ids]
        return standings.ranked(filter(None, [*others, self.entry(bridge)]))

    def reset(self, today: date) -> "Player":
        return replace(self, records=self.records.reset(today), history=self.history.reset())

    def merge(self, records: Records, history: History, profile: Profile | None = None) -> "Player":
        """Take in what another browser holds. Doing so again changes nothing."""
        joined = self.profile.merge(profile or Profile())
        if profile and profile.ids:
            history = history.mapped(lambda result: joined.claim(result, profile.id_of(result)))
        both = self.history.merge(history)
        # Each day counts once. Other games have no date, so the larger count of them stands.
        (played, crossed), best = both.totals, self.records.merge(records)
        sides = (self.records, self.history.totals), (records, history.totals)
        played += max(side.played - days for side, (days, _) in sides)
        crossed += max(side.crossed - days for side, (_, days) in sides)
        best = replace(best, played=max(best.played, played), crossed=max(best.crossed, crossed))
        last = max((day for day, result in both.dailies.items() if result.is_days_go), default=None)
        return Player(self.play, best.following(both, last), both, joined, self.tables).reconciled()

    def reconciled(self) -> "Player":
        """Bring parts that were stored apart into line: a bridge has one first result."""
        play, history = self.play, self.history
        for bridge, table in self.tables.items():
            history = self._with_own_entry(history, bridge, table)
        if play and play.game.is_over:
            history = history.add(play.identity, play.result)
        elif play and (play.origin or play.day) and history.result(play.identity):
            play = replace(play, day=None, origin=play.identity, is_practice=True)
        return replace(self, play=play, records=self.records.following(history), history=history)

    def _with_own_entry(self, history: History, bridge: Identity, table: Table) -> History:
        """An entry of this player's proves the bridge played, in whichever browser."""
        for entry in table:
            if entry.id in self.profile.ids:
                return history.add(bridge, self.profile.claim(entry.result, entry.id))
        return history

    def _count(self, play: Play) -> "Player":
        if play.is_practice:
            return self
        result = replace(play.result, id_index=max(len(self.profile.ids) - 1, 0))
        history = self.history.add(play.identity, result)
        records = play.counted_in(self.records).following(history, play.day)
        return replace(self, records=records, history=history)
