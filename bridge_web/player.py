"""One browser's game, records and history, and the moment at which a game is counted."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum

from . import merging, standings
from .challenge import Challenge
from .game import Game
from .history import History
from .identity import Identity
from .play import Play
from .profile import Profile
from .records import Records
from .score import Result
from .standings import Entry, Table, Tables
from .transfer import Transfer

ONE_DAY = timedelta(days=1)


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
    # The games that end here go into the tally with this number.
    browser: int = 0

    @property
    def game_id(self) -> str:
        return self.play.id if self.play else ""

    @property
    def turn(self) -> str:
        return self.play.turn if self.play else ""

    @property
    def under_way(self) -> Play | None:
        return self.play if self.play and not self.play.game.is_over else None

    @property
    def finished(self) -> Play | None:
        return self.play if self.play and self.play.game.is_over else None

    @property
    def is_newcomer(self) -> bool:
        """Whether the player has yet to finish a game."""
        return not self.records.played and self.history == History()

    @property
    def transfer(self) -> Transfer:
        ids = [entry.id for table in self.tables.values() for entry in table.entries]
        has_friends = any(one_id not in self.profile.ids for one_id in ids)
        return Transfer(self.records, self.history, self.profile, has_friends)

    def day_played(self, today: date) -> date | None:
        """The day whose result stands for today's."""
        if self.history.result(today):
            return today
        # Tomorrow's result closes today, as the clock may be behind. But it may have been ahead,
        # so today stays open where a streak hangs on it.
        tomorrow = today + ONE_DAY
        if self.history.result(tomorrow) and not self.history.streak_up_to(today - ONE_DAY):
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
        return self.history.streak_on(day)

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
        if not game.is_over:
            return replace(self, play=play)
        play = replace(play, is_new_best=play.sets_bests and self.records.are_beaten_by(game))
        return replace(self, play=play)._count(play)

    def offer(self, challenge: Challenge, today: date) -> Offer:
        if self.under_way and self.under_way.identity == challenge.identity:
            return Offer.CARRY_ON
        if self.history.result(challenge.identity):
            return Offer.PRACTICE
        if challenge.day and challenge.day >= today:
            return Offer.DAILY
        return Offer.CHALLENGE

    def meet(self, challenge: Challenge, today: date) -> "Player":
        """Take in a link's entries, as opening it does."""
        bridge = challenge.identity
        told = replace(self, tables={**self.tables, bridge: Table(challenge.entries)}).reconciled()
        player = replace(told, tables=self.tables)
        own = self.entry(bridge)
        holds_only_us = own and [own.id] == [entry.id for entry in challenge.entries]
        if holds_only_us and player == self and bridge not in self.tables:
            # The link brings no news, so it should not take another table's room.
            return self
        known = player._recounted_since(self).tables.get(bridge, Table())
        table = known.after_link(challenge.entries, challenge.players, player.entry(bridge))
        tables = standings.with_latest(self.tables, bridge, table, self.bridges_in_use(today))
        return replace(player, tables=tables).reconciled()

    def accept(self, challenge: Challenge, today: date, new_id: str) -> "Player":
        player = self.meet(challenge, today)
        offer = player.offer(challenge, today)
        rival = None if challenge.sender.id in self.profile.ids else challenge.sender
        if player.play and offer is Offer.CARRY_ON:
            return replace(player, play=replace(player.play, rival=rival))
        play = Play(
            id=new_id,
            game=challenge.game,
            identity=challenge.identity,
            day=challenge.day if offer is Offer.DAILY else None,
            rival=rival,
            is_practice=offer is Offer.PRACTICE,
        )
        return player.start(play)

    def entry(self, bridge: Identity) -> Entry | None:
        """This player's own row."""
        result = self.history.result(bridge)
        return Entry(result, self.profile.name) if result else None

    def table(self, bridge: Identity) -> Table:
        """Everyone who is known to have played the bridge, this player included.

        A row from another of this player's browsers stays, because friends see it too.
        """
        table = self.tables.get(bridge, Table())
        if self.play and self.play.identity == bridge and self.play.rival:
            table = table.including(self.play.rival)
        if own := self.entry(bridge):
            if not own.result.is_days_go:
                table = table.off_the_calendar([own.id])
            table = table.including(own)
        return table.changing(self.profile.ids, lambda row: Entry(row.result, self.profile.name))

    def bridges_in_use(self, today: date) -> list[Identity]:
        """Their tables are never dropped."""
        return [today, self.play.identity] if self.play else [today]

    def reset(self) -> "Player":
        # The player's own rows would otherwise bring back the days that were cleared.
        ids = self.profile.ids
        tables = {bridge: table.off_the_calendar(ids) for bridge, table in self.tables.items()}
        # The browser's number goes too, or a backup's larger tally would hide the later games.
        return Player(self.play, Records(), self.history.reset(), self.profile, tables)

    def merge(self, transfer: Transfer) -> "Player":
        """Take in what another browser holds. Doing so again changes nothing."""
        both = merging.merge(self.transfer, transfer, self.browser, self._wanted_bridges)
        player = replace(self, records=both.records, history=both.history, profile=both.profile)
        return player.reconciled()._recounted_since(self)

    def reconciled(self) -> "Player":
        """Make the history, the tables and the game agree that a bridge has one first result.

        Every load must do this. Opening a link is a GET, which may store the tables but not the
        game's cookie, so a table may hold a result or a nickname of this player's that the
        history and the profile have yet to learn.
        """
        history = self.history
        name = self.profile.name
        wanted = self._wanted_bridges
        for bridge, table in self.tables.items():
            for entry in table.entries:
                if entry.id in self.profile.ids:
                    history = history.learn(bridge, entry.result, wanted)
                    name = max(name, entry.name)

        play = self.play
        if play and play.game.is_over:
            history = history.add(play.identity, self.profile.claim(play.result), wanted)
        elif play and history.result(play.identity):
            play = replace(play, day=None, is_practice=True)

        records = self.records if history == self.history else self.records.with_streaks_of(history)
        profile = replace(self.profile, name=name)
        return replace(self, play=play, records=records, history=history, profile=profile)

    def _count(self, play: Play) -> "Player":
        if play.is_practice:
            return self
        records = self.records.add(play.game, self.browser, sets_bests=play.sets_bests)
        return replace(self, records=records)._remembering(play.identity, play.result)

    def _remembering(self, bridge: Identity, result: Result) -> "Player":
        history = self.history.add(bridge, self.profile.claim(result), self._wanted_bridges)
        return replace(self, records=self.records.with_streaks_of(history), history=history)

    @property
    def _wanted_bridges(self) -> list[Identity]:
        """Those that friends have played, and the one in play."""
        return [*self.tables, self.play.identity] if self.play else [*self.tables]

    def _recounted_since(self, before: "Player") -> "Player":
        """A link may have counted as a friend's a result that has since proved to be ours."""
        tables = dict(self.tables)
        for bridge, table in self.tables.items():
            if self.entry(bridge) and not before.entry(bridge):
                tables[bridge] = table.with_one_friend_fewer()
        return replace(self, tables=tables)
