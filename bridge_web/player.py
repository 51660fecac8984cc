"""One browser's game, records and history, and the moment at which a game is counted."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum

from . import standings
from .challenge import Challenge
from .game import Game
from .history import History, Totals
from .identity import Identity, identity_of_panes
from .profile import Profile
from .records import Records
from .score import Result, Score
from .standings import Entry, Table, Tables

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Play:
    """A game and where it came from."""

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

    @property
    def sets_bests(self) -> bool:
        """A friend may have told the panes of a challenge, so only a daily one sets a best."""
        return self.rival is None or self.day is not None

    # Only programs written against an earlier release use this.
    def counted_in(self, records: Records) -> Records:
        return records.add(self.game, day=self.day, sets_bests=self.sets_bests)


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
    # These are the entries of the links that were opened.
    tables: Tables = field(default_factory=dict)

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
        history = self._whole_history
        if history.result(today):
            return today
        # Tomorrow's result closes today, as the clock may be behind. But it may have been ahead,
        # so today stays open where a streak hangs on it.
        tomorrow = today + ONE_DAY
        if history.result(tomorrow) and not history.streak_up_to(today - ONE_DAY):
            return tomorrow
        return None

    def unfinished_day(self, today: date) -> date | None:
        """The day of a daily bridge under way that can still keep the streak alive."""
        day = self.under_way.day if self.under_way else None
        return day if day and day >= today - ONE_DAY else None

    def may_start_daily(self, today: date) -> bool:
        unfinished = self.unfinished_day(today)
        is_playing_it = unfinished is not None and unfinished >= today
        return not is_playing_it and not self.day_played(today)

    def streak_on(self, today: date) -> int:
        # While yesterday's bridge can still be finished, the streak stands as it did yesterday.
        day = min(today, self.unfinished_day(today) or today)
        return self._whole_history.streak_on(day)

    def start(self, play: Play) -> "Player":
        """Leave any game under way. It counts as quit if it is a daily or has had a move."""
        left = self.under_way
        if left and (left.day or left.game.known):
            return replace(self._count(left), play=play)
        return replace(self, play=play)

    def advance(self, game: Game) -> "Player":
        """Go on to `game`. Only the action that ends a game counts it, so it counts once."""
        if not self.under_way:
            raise ValueError("no game is under way")
        play = replace(self.under_way, game=game)
        player = replace(self, play=play)
        return player._count(play) if game.is_over else player

    def offer(self, challenge: Challenge, today: date) -> Offer:
        if self.under_way and self.under_way.identity == challenge.identity:
            return Offer.CARRY_ON
        if self._whole_history.result(challenge.identity):
            return Offer.PRACTICE
        if challenge.day and challenge.day >= today:
            return Offer.DAILY
        return Offer.CHALLENGE

    def meet(self, challenge: Challenge) -> "Player":
        """Take in a link's entries, as opening it does."""
        bridge = challenge.identity
        own = self.entry(bridge)
        if own and [own.id] == [entry.id for entry in challenge.table]:
            # A link that holds only this player should not take another table's room.
            return self
        player = replace(self, tables=standings.add(self.tables, bridge, challenge.table))
        return player._with_own_entry(bridge, challenge.table).reconciled()

    def accept(self, challenge: Challenge, today: date, new_id: str) -> "Player":
        player = self.meet(challenge)
        offer = player.offer(challenge, today)
        sender = challenge.table[0]
        rival = None if sender.id in self.profile.ids else sender.score
        if player.play and offer is Offer.CARRY_ON:
            return replace(player, play=replace(player.play, rival=rival, rival_id=sender.id))
        play = Play(
            id=new_id,
            game=challenge.game,
            day=challenge.day if offer is Offer.DAILY else None,
            rival=rival,
            origin=challenge.identity,
            is_practice=offer is Offer.PRACTICE,
            rival_id=sender.id,
        )
        return player.start(play)

    def entry(self, bridge: Identity) -> Entry | None:
        """This player's own row."""
        result = self._whole_history.result(bridge)
        if not result or not self.profile.ids:
            return None
        return Entry(self.profile.id_of(result), result, self.profile.name)

    def table(self, bridge: Identity) -> Table:
        """Everyone who is known to have played the bridge, this player included."""
        known = {entry.id: entry for entry in self.tables.get(bridge, ())}
        if self.play and self.play.identity == bridge and self.play.rival_entry:
            # The game remembers its sender, even if the table has been lost.
            known.setdefault(self.play.rival_entry.id, self.play.rival_entry)
        entries = [entry for entry in known.values() if entry.id not in self.profile.ids]
        own = self.entry(bridge)
        if own:
            entries.append(own)
        return standings.ranked(entries)

    def reset(self, today: date) -> "Player":
        return replace(self, records=self.records.reset(today), history=self._whole_history.reset())

    def merge(self, records: Records, history: History, profile: Profile | None = None) -> "Player":
        """Take in what another browser holds. Doing so again changes nothing."""
        other = Player(records=records, history=history, profile=profile or Profile())
        profile = self.profile.merge(other.profile)
        history = self._whole_history.merge(other._history_under(profile))
        totals = self._totals_with(other, history)
        records = self.records.merge(other.records)
        records = records.merge(Records(totals.played, totals.crossed))
        return replace(self, records=records, profile=profile)._with_history(history).reconciled()

    def reconciled(self) -> "Player":
        """Bring parts that were stored apart into line: a bridge has one first result."""
        player = self._with_history(self._whole_history)
        for bridge, table in self.tables.items():
            player = player._with_own_entry(bridge, table)
        play = self.play
        if not play:
            return player
        if play.game.is_over:
            return player._with_history(player.history.add(play.identity, play.result))
        # The first release gave a plain bridge no number, and the same panes may come by chance.
        has_own_identity = play.origin or play.day
        if has_own_identity and player.history.result(play.identity):
            practice = replace(play, day=None, origin=play.identity, is_practice=True)
            return replace(player, play=practice)
        return player

    def _count(self, play: Play) -> "Player":
        if play.is_practice:
            return self
        records = self.records.add(play.game, day=None, sets_bests=play.sets_bests)
        result = replace(play.result, id_index=max(len(self.profile.ids) - 1, 0))
        history = self._whole_history.add(play.identity, result)
        return replace(self, records=records)._with_history(history)

    def _with_own_entry(self, bridge: Identity, table: Table) -> "Player":
        """An entry of this player's proves the bridge played, in whichever browser."""
        for entry in table:
            if entry.id in self.profile.ids:
                result = self.profile.claim(entry.result, entry.id)
                return self._with_history(self._whole_history.add(bridge, result))
        return self

    def _history_under(self, profile: Profile) -> History:
        """The history, with each result pointing at its id's position in another profile."""
        if not self.profile.ids:
            return self.history
        return self.history.with_each_result(
            lambda result: profile.claim(result, self.profile.id_of(result))
        )

    def _totals_with(self, other: "Player", merged: History) -> Totals:
        """Each day counts once. Other games have no date, so the larger count of them stands."""
        days = merged.totals
        ours = self._undated_games()
        theirs = other._undated_games()
        return Totals(
            played=days.played + max(ours.played, theirs.played),
            crossed=days.crossed + max(ours.crossed, theirs.crossed),
        )

    def _undated_games(self) -> Totals:
        days = self._whole_history.totals
        return Totals(self.records.played - days.played, self.records.crossed - days.crossed)

    # The history is the one source of streaks. The first release had none, so these two convert
    # from and to the older fields of `Records`, which its cookies and programs still use.

    @property
    def _whole_history(self) -> History:
        return self.records.fill(self.history)

    def _with_history(self, history: History) -> "Player":
        last_go = max(history.goes, default=None)
        records = self.records.covering(history).repeating(history, last_go)
        return replace(self, records=records, history=history)
