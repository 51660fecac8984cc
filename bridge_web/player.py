"""One browser's game, records and history, and the moment at which a game is counted."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum

from . import merging, standings
from .challenge import Challenge
from .game import Game
from .history import History
from .identity import Identity
from .merging import Holdings
from .play import Play as Play
from .profile import Profile
from .records import Records
from .score import Result
from .standings import Cuts, Entry, Table, Tables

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
    cuts: Cuts = field(default_factory=dict)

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
    def is_newcomer(self) -> bool:
        """Whether the player has yet to finish a game."""
        return not self.records.played and self.history == History()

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

    def meet(self, challenge: Challenge, today: date | None = None) -> "Player":
        """Take in a link's entries, as opening it does."""
        bridge = challenge.identity
        player = self._with_own_entries(bridge, challenge.table)
        own = self.entry(bridge)
        holds_only_us = own and [own.id] == [entry.id for entry in challenge.table]
        if holds_only_us and player == self:
            # The link brings no news, so it should not take another table's room.
            return self
        tables = standings.add(self.tables, bridge, challenge.table, today)
        cuts = {other: count for other, count in self.cuts.items() if other in tables}
        friends = player._friends_if_cut(challenge)
        if friends:
            cuts[bridge] = max(friends, cuts.get(bridge, 0))
        return replace(player, tables=tables, cuts=cuts).reconciled()

    def accept(self, challenge: Challenge, today: date, new_id: str) -> "Player":
        player = self.meet(challenge, today)
        offer = player.offer(challenge, today)
        if player.play and offer is Offer.CARRY_ON:
            return replace(player, play=self._against_sender(player.play, challenge))
        play = Play(
            id=new_id,
            game=challenge.game,
            day=challenge.day if offer is Offer.DAILY else None,
            origin=challenge.identity,
            is_practice=offer is Offer.PRACTICE,
        )
        return player.start(self._against_sender(play, challenge))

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

    def fewest_players(self, bridge: Identity) -> int:
        """How many have played the bridge for certain, which may be more than the table shows."""
        friends = self.cuts.get(bridge, 0)
        counted = friends + 1 if self.entry(bridge) else friends
        return max(counted, len(self.table(bridge)))

    def sure_places(self, bridge: Identity) -> int | None:
        """How many of the table's first places are certain, or None if no row can be missing."""
        came_by_link = self.play and self.play.identity == bridge and self.play.rival
        if came_by_link and bridge not in self.tables:
            return 0
        return standings.SURE_PLACES if bridge in self.cuts else None

    def reset(self, today: date) -> "Player":
        # The player's own rows go too, or they would bring back the days that were cleared.
        tables = {
            bridge: tuple(entry for entry in table if entry.id not in self.profile.ids)
            for bridge, table in self.tables.items()
        }
        records = self.records.reset(today)
        return replace(self, records=records, history=self._whole_history.reset(), tables=tables)

    def merge(self, records: Records, history: History, profile: Profile | None = None) -> "Player":
        """Take in what another browser holds. Doing so again changes nothing."""
        ours = Holdings(self.records, self._whole_history, self.profile)
        theirs = Holdings(records, history, profile or Profile())
        both = merging.merge(ours, theirs)
        player = replace(self, records=both.records, profile=both.profile)
        return player._with_history(both.history).reconciled()

    def reconciled(self) -> "Player":
        """Bring parts that were stored apart into line: a bridge has one first result."""
        player = self._with_history(self._whole_history)
        for bridge, table in self.tables.items():
            player = player._with_own_entries(bridge, table)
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
        history = self._whole_history.add(play.identity, self.profile.claim(play.result))
        return replace(self, records=records)._with_history(history)

    def _against_sender(self, play: Play, challenge: Challenge) -> Play:
        sender = challenge.table[0]
        rival = None if sender.id in self.profile.ids else sender.score
        return replace(play, rival=rival, rival_id=sender.id, rival_name=sender.name.text)

    def _friends_if_cut(self, challenge: Challenge) -> int:
        """The fewest friends that have played if taking in this link leaves rows out, or else 0."""
        bridge = challenge.identity
        ids = {entry.id for entry in (*self.tables.get(bridge, ()), *challenge.table)}
        friends_seen = len(ids - set(self.profile.ids))
        # The link may count this player among those that it has no room for.
        friends_counted = challenge.players - 1 if self.entry(bridge) else challenge.players
        is_own_link = challenge.table[0].id in self.profile.ids
        if is_own_link:
            is_link_cut = friends_counted > friends_seen
        else:
            is_link_cut = challenge.players > len(challenge.table)
        if is_link_cut or len(ids) > standings.MOST_IN_A_TABLE:
            return max(friends_seen, friends_counted)
        return 0

    def _with_own_entries(self, bridge: Identity, table: Table) -> "Player":
        """An entry of this player's proves the bridge played, in whichever browser."""
        player = self
        for entry in table:
            if entry.id in self.profile.ids:
                player = player._with_result(bridge, self.profile.claim(entry.result, entry.id))
        return player

    def _with_result(self, bridge: Identity, result: Result) -> "Player":
        before = self._whole_history
        known = before.result(bridge)
        if not known:
            after = before.add(bridge, result)
        elif result.score != known.score and result.precedence > known.precedence:
            after = before.merge(History().add(bridge, result))
        else:
            return self
        # A day that was played in another browser adds to the totals.
        played = self.records.played + after.totals.played - before.totals.played
        crossed = self.records.crossed + after.totals.crossed - before.totals.crossed
        records = self.records.merge(Records(played, crossed))
        return replace(self, records=records)._with_history(after)

    # The history is the one source of streaks. The first release had none, so these two convert
    # from and to the older fields of `Records`, which its cookies and programs still use.

    @property
    def _whole_history(self) -> History:
        return self.records.fill(self.history)

    def _with_history(self, history: History) -> "Player":
        last_go = max(history.goes, default=None)
        records = self.records.covering(history).repeating(history, last_go)
        return replace(self, records=records, history=history)
