"""What a table knows of the players that it lacks, and what a player learns from tables."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bridge_web import standings
from bridge_web.challenge import Challenge
from bridge_web.formats import standings_cookie
from bridge_web.game import Game
from bridge_web.profile import Name
from bridge_web.standings import MOST_IN_A_TABLE, Entry, Table

from ..support.strategies import after_game, entry, someone
from ..support.world import SEAL, TODAY


def rows(*numbers):
    """A player's number is also their attempts, and so their true place."""
    return tuple(entry(number, attempts=number) for number in numbers)


def link(*entries, bridge=7, players=None):
    return Challenge(Game("UUU"), bridge, entries, players or len(entries))


EIGHT = rows(*range(1, 9))


@pytest.mark.parametrize(
    ("known", "own", "players", "friends_if_cut"),
    [
        ((), None, 8, 0),
        ((), None, 10, 10),
        ((), entry(50), 10, 9),
        (rows(9, 10, 11), entry(50), 10, 11),
        # The link is the player's own, so it is cut only if it counts more than they have seen.
        (rows(9, 10), EIGHT[0], 10, 0),
        (rows(9), EIGHT[0], 10, 9),
    ],
)
def test_a_table_counts_the_friends_that_a_link_leaves_out(known, own, players, friends_if_cut):
    table = Table(known).after_link(EIGHT, players, own)
    assert table == Table(EIGHT + known, friends_if_cut)
    assert table.fewest_players(has_played=True) == max(friends_if_cut + 1, len(table.entries))
    assert table.fewest_players(has_played=False) == max(friends_if_cut, len(table.entries))


def test_a_table_is_cut_only_once_it_has_a_row_too_many():
    full = Table(rows(*range(2, MOST_IN_A_TABLE + 1))).after_link(rows(1), 1, None)
    assert not full.is_cut
    assert full.after_link(rows(99), 1, None) == Table(full.entries, MOST_IN_A_TABLE + 1)


@pytest.mark.parametrize("worsened", range(9))
def test_each_sure_row_that_turns_out_worse_costs_one_sure_place(worsened):
    table = Table().after_link(rows(9, *range(1, 8)), 20, None)
    for number in range(1, worsened + 1):
        table = table.after_link([entry(number, attempts=30 + number)], 1, None)
    sure = max(7 - worsened, 0)
    stored = standings_cookie.read(standings_cookie.write({7: table}, SEAL, []), SEAL)[7]
    passed_on = Table().after_link(table.for_link(entry(99, attempts=99)), 21, None)
    for told in table, table.cut(8, 20), stored, passed_on:
        assert [place for place in range(1, 10) if told.is_sure(place)] == [*range(1, sure + 1)]


def test_a_table_that_must_shrink_loses_one_thing_at_a_time():
    long = Table(rows(*range(1, 11)))
    assert standings.shrunk({1: long, 2: long, 3: long}, [1]) == {
        1: long,
        2: Table(long.entries[:9], 9),
        3: long,
    }
    assert list(standings.shrunk({1: long, 2: long, 3: long, 4: long}, [1])) == [1, 3, 4]


def test_the_table_that_goes_is_the_one_opened_longest_ago_that_is_not_in_use():
    player = someone(0).meet(link(entry(1), bridge=TODAY), TODAY)
    player = player.accept(link(entry(1), bridge=1), TODAY, "id")
    for bridge in 2, 3, 4, 5, 2, 6:
        player = player.meet(link(entry(1), bridge=bridge), TODAY)
    assert list(player.tables) == [TODAY, 1, 4, 5, 2, 6]


def test_a_link_with_only_the_players_own_row_takes_no_table_and_gives_no_rival():
    player = after_game(someone(0, "me"), origin=7)
    accepted = player.accept(link(player.entry(7)), TODAY, "id")
    assert accepted.tables == {}
    assert accepted.play.rival is None
    assert accepted.table(7) == Table((Entry(player.history.result(7), Name(0, "me")),))


def test_the_rival_is_in_the_table_of_their_own_bridge_alone():
    player = replace(someone(0).accept(link(entry(1)), TODAY, "id"), tables={})
    assert player.table(7).entries == (entry(1),)
    assert player.table(8).entries == ()


def test_a_row_of_the_players_own_teaches_its_day_and_its_newer_nickname():
    elsewhere = after_game(
        replace(someone(0), profile=someone(0).profile.renamed("new", 9)), day=TODAY
    )
    here = someone(0, "old").meet(link(entry(1), elsewhere.entry(TODAY), bridge=TODAY), TODAY)
    assert here.records.longest_streak == 1
    assert replace(someone(0), tables=here.tables).reconciled().records.longest_streak == 1
    assert here.entry(TODAY).name.text == "new"
    assert here.table(TODAY).entries[0].result.is_days_go
    assert here.entry(TODAY) == elsewhere.entry(TODAY)
    renamed = replace(here, profile=here.profile.renamed("newest", 10))
    assert [row.name.text for row in renamed.table(TODAY).entries] == ["newest", ""]


def test_a_reset_keeps_the_game_and_the_tables_but_no_row_brings_its_day_back():
    player = after_game(someone(0, "me"), day=TODAY)
    friend = after_game(someone(1), day=TODAY).entry(TODAY)
    player = player.meet(link(friend, player.entry(TODAY), bridge=TODAY), TODAY)
    reset = player.reset()
    assert reset.play == player.play
    assert reset.browser == 0
    own = replace(player.entry(TODAY), result=player.entry(TODAY).result.off_the_calendar())
    assert reset.tables[TODAY].entries == (own, friend)
    old_link = link(friend, player.entry(TODAY), bridge=TODAY)
    assert reset.meet(old_link, TODAY).table(TODAY).entries == (own, friend)


def test_only_a_result_that_was_learned_lowers_the_count_of_friends():
    group = link(*EIGHT, players=10)
    first = after_game(someone(0), origin=7)
    watcher = someone(50).meet(group, TODAY)
    assert watcher.merge(someone(51).transfer).tables[7].friends_if_cut == 10
    assert watcher.merge(first.transfer).tables[7].friends_if_cut == 9
    assert first.meet(group, TODAY).merge(someone(51).transfer).tables[7].friends_if_cut == 9


@pytest.mark.parametrize("bridge", [2**47, TODAY - timedelta(days=99)])
def test_a_bridge_that_friends_have_played_is_forgotten_last(bridge):
    friends = link(entry(1), bridge=bridge)
    player, other = after_game(someone(0).meet(friends, TODAY), origin=bridge, falls=5), someone(2)
    for number in range(1, 46):
        player = after_game(player, day=TODAY - timedelta(days=46 - number))
        player = after_game(player, origin=2**47 + number)
        other = after_game(other, origin=2**47 + 100 + number)
    for browser in player, player.merge(other.transfer):
        assert browser.offer(friends, TODAY) == "practice"
        assert browser.entry(bridge).score.attempts == 6
        assert len(browser.history.others) == 40


def test_a_second_link_adds_to_the_table_and_accepting_one_keeps_todays():
    player = someone(0).meet(link(entry(1), bridge=TODAY), TODAY)
    for bridge in range(1, 8):
        player = player.accept(link(entry(1), bridge=bridge), TODAY, "id")
    assert len(player.meet(link(entry(2), bridge=TODAY), TODAY).tables[TODAY].entries) == 2
