"""Entries, tables and the links that carry them."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge_web import standings
from bridge_web.challenge import Challenge
from bridge_web.formats import challenge_link, records_link, standings_cookie
from bridge_web.formats.challenge_link import is_whole, token_in
from bridge_web.game import Game
from bridge_web.profile import FIRST_ID, Name, Profile
from bridge_web.score import Result, Score
from bridge_web.standings import Entry, Table, ranked

from ..support.paths import RELEASED_BYTES
from ..support.strategies import after_game, entry, games, players, someone
from ..support.world import SEAL, TODAY

names = st.builds(Name, st.integers(0, 3), st.text(st.characters(codec="utf-8"), max_size=8))
scores = st.builds(Score, st.booleans(), st.integers(1, 3), st.integers(0, 2))
ids = st.integers(FIRST_ID, FIRST_ID + 9)
entries = st.builds(Entry, st.builds(Result, scores, st.booleans(), st.booleans(), ids), names)


def link(rows, bridge=TODAY, game=None):
    unbegun = Game(game.bridge, game.rule) if game else Game("UUU")
    return Challenge(unbegun, bridge, tuple(rows), len(rows), "ko")


def through_the_cookie(tables, in_use=()):
    token = standings_cookie.write(tables, SEAL, in_use)
    assert len(token) <= 1356
    return standings_cookie.read(token, SEAL)


@given(st.lists(entries, max_size=20), st.randoms())
def test_order_repeats_and_grouping_make_no_difference(seen, random):
    shuffled = random.sample(seen * 2, 2 * len(seen))
    table = ranked(seen)
    assert table == ranked([*ranked(shuffled[:7]), *ranked(shuffled[7:])])
    assert sorted(row.id for row in table) == sorted({row.id for row in seen})
    assert not any(b.score.beats(a.score) for n, a in enumerate(table) for b in table[n:])


def test_ties_share_a_place_and_quits_come_last():
    table = ranked(
        [entry(1, False), entry(2, False, 5), entry(3, True, 3, 1), entry(4, True, 9), entry(5)]
        + [entry(6, True, 9)] * 2
    )
    places = [(row.id - FIRST_ID, Table(table).place_of(row)) for row in table]
    assert places == [(5, 1), (4, 2), (6, 2), (3, 4), (1, 5), (2, 5)]


def test_a_player_keeps_the_newest_name_and_gains_nothing_by_a_replay():
    first, renamed = entry(1, attempts=5, name="z"), replace(entry(1), name=Name(2, "a"))
    assert ranked([renamed, first]) == (replace(first, name=renamed.name),)


def test_a_new_name_is_the_newer_even_under_a_clock_that_is_behind():
    profile = Profile((FIRST_ID,)).renamed("z", 500)
    assert profile.renamed("a", 100).name > profile.name
    assert profile.renamed("z", 900) == profile


def test_a_link_holds_its_sender_and_the_best_of_the_rest():
    table = ranked(entry(number, attempts=number) for number in range(1, 13))
    assert Table(table).for_link(table[10]) == (table[10], *table[:7])


@given(games, st.dates() | st.integers(1, 2**48 - 1), st.lists(entries, min_size=1, max_size=8))
def test_a_link_survives_the_round_trip_and_whatever_is_glued_to_it(game, bridge, table):
    challenge = link(table, bridge, game)
    token = challenge_link.write(challenge, SEAL)
    assert re.fullmatch("[0-9A-Za-z]+", token)
    assert challenge_link.read(token_in(token + "lol\n"), SEAL) == challenge
    assert is_whole(token)
    assert not is_whole(token[:-1] + ".")
    assert not is_whole(token[:48])


@pytest.mark.parametrize(("count", "name", "most"), [(1, "", 64), (8, "김민수", 260)])
def test_a_link_is_short(count, name, most):
    assert (
        len(challenge_link.write(link([entry(n, name=name) for n in range(count)]), SEAL)) <= most
    )


def crowded_tables(bridges, rows, *, letters, are_the_same_friends):
    random, tables = Random(0), {}

    def stranger():
        name = Name(random.getrandbits(31), "".join(map(chr, random.choices(letters, k=8))))
        return FIRST_ID + random.getrandbits(31), name

    friends = [stranger() for _ in range(rows)]
    for bridge in range(bridges):
        for number, name in friends if are_the_same_friends else [stranger() for _ in friends]:
            result = Result(
                Score(True, random.randint(1, 30), random.randrange(9)), False, player_id=number
            )
            table = tables.get(bridge, Table()).including(Entry(result, name))
            tables = standings.with_latest(tables, bridge, table, [])
    return tables


@pytest.mark.parametrize("letters", [range(0xAC00, 0xD7A4), range(0x1F300, 0x1FA00)])
@pytest.mark.parametrize(("rows", "are_the_same_friends"), [(8, False), (12, True)])
def test_the_three_latest_tables_fit_whole_with_the_longest_names(
    letters, rows, are_the_same_friends
):
    tables = crowded_tables(9, rows, letters=letters, are_the_same_friends=are_the_same_friends)
    kept = through_the_cookie(tables)
    assert list(kept.items())[-3:] == list(tables.items())[-3:]


def test_tables_that_cannot_fit_lose_their_last_rows():
    tables = crowded_tables(9, 30, letters=range(0x20000, 0x2A000), are_the_same_friends=False)
    kept = through_the_cookie(tables)
    assert list(kept)[-2:] == [7, 8]
    for bridge, table in kept.items():
        assert table.entries == tables[bridge].entries[: len(table.entries)] != ()


def test_a_link_with_no_entries_is_one_friend_however_often_it_is_opened():
    old = challenge_link.read(RELEASED_BYTES["challenge 2"], SEAL)
    player = someone(1).meet(old, TODAY).accept(old, TODAY, "id").meet(old, TODAY)
    (row,) = player.table(old.identity).entries
    assert row.score == old.sender.score
    assert row.id < FIRST_ID


def test_a_link_that_holds_my_row_proves_that_i_have_played():
    mine = entry(1, attempts=7, slips=2)
    player = someone(1).accept(link([entry(2), mine]), TODAY, "id")
    assert player.play.is_practice
    assert not player.may_start_daily(TODAY)
    assert player.advance(Game("UUU").follow("UUU")).entry(TODAY).score == mine.score


def test_each_result_keeps_the_id_that_it_was_shared_under():
    old, new = after_game(someone(1), origin=10), after_game(someone(2), origin=20)
    moved = after_game(new.merge(old.transfer), origin=30)
    again = someone(3).merge(moved.transfer)
    for player in moved, again:
        assert [player.entry(bridge).id - FIRST_ID for bridge in (10, 20, 30)] == [1, 2, 2]
    assert len(moved.meet(link([entry(9), new.entry(20)], 20), TODAY).table(20).entries) == 2


@given(players(start=someone(1)), players(start=someone(2)), names)
def test_a_records_link_carries_the_player_and_merges_once(ours, theirs, name):
    sent = replace(theirs.transfer, profile=replace(theirs.profile, name=name))
    token = records_link.write(sent, SEAL)
    arrived = records_link.read(SEAL.short_token_in(token + "lol\n"), SEAL)
    assert arrived.profile == sent.profile
    assert arrived.history == sent.history.for_moving()
    both = ours.merge(arrived)
    assert both.profile == Profile((FIRST_ID + 1, FIRST_ID + 2), max(name, ours.profile.name))
    assert both.merge(arrived) == both


@given(st.lists(st.integers(1, 12), min_size=1, max_size=30), st.integers(0, 29))
def test_todays_table_is_the_last_to_go(bridges, moment):
    bridges.insert(moment, TODAY)
    tables = {}
    for bridge in bridges:
        tables = standings.with_latest(tables, bridge, Table((entry(1),)), [TODAY])
    assert TODAY in tables
    assert bridges[-1] in tables
    assert len(tables) <= standings.MOST_TABLES


def test_a_full_cookie_keeps_todays_table_and_notes_each_table_that_lost_rows():
    crowded = crowded_tables(6, 12, letters=range(0x20000, 0x2A000), are_the_same_friends=False)
    tables = {TODAY: crowded.pop(0), **crowded}
    kept = through_the_cookie(tables, [TODAY])
    assert TODAY in kept
    assert any(table.is_cut for table in kept.values())
    for bridge, table in kept.items():
        assert len(table.entries) >= standings.MOST_IN_A_LINK
        assert table.is_cut == (table.entries != tables[bridge].entries)
