"""Entries, tables and the links that carry them."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge_web import standings
from bridge_web.challenge import Challenge, is_whole, token_in
from bridge_web.game import Game
from bridge_web.player import Player
from bridge_web.score import Result, Score
from bridge_web.standings import FIRST_ID, Entry, Name, Profile, place_of, ranked
from bridge_web.transfer import Transfer

from ..support.strategies import after_game, games, players
from ..support.world import SEAL, TODAY

names = st.builds(Name, st.integers(0, 3), st.text(st.characters(codec="utf-8"), max_size=8))
scores = st.builds(Score, st.booleans(), st.integers(1, 3), st.integers(0, 2))
entries = st.builds(
    Entry, st.integers(FIRST_ID, FIRST_ID + 9), st.builds(Result, scores, st.booleans()), names
)


def entry(number, won=True, attempts=1, slips=0, name=""):
    return Entry(FIRST_ID + number, Result(Score(won, attempts, slips), not won), Name(1, name))


def link(table, bridge=TODAY, game=None):
    challenge = Challenge.on(bridge, game or Game("UUU"), table[0].score)
    return replace(challenge, entries=tuple(table), players=len(table), language="ko")


def someone(number):
    return Player(profile=Profile((FIRST_ID + number,)))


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
    places = [(row.id - FIRST_ID, place_of(row, table)) for row in table]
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
    assert standings.for_link(table[10], table) == (table[10], *table[:7])


@given(games, st.dates() | st.integers(1, 2**48 - 1), st.lists(entries, min_size=1, max_size=8))
def test_a_link_survives_the_round_trip_and_whatever_is_glued_to_it(game, bridge, table):
    challenge = link(table, bridge, game)
    token = challenge.to_token(SEAL)
    assert re.fullmatch("[0-9A-Za-z]+", token)
    assert Challenge.from_token(token_in(token + "lol\n"), SEAL) == challenge
    assert is_whole(token)
    assert not is_whole(token[:-1] + ".")
    assert not is_whole(token[:48])


@pytest.mark.parametrize(("count", "name", "most"), [(1, "", 64), (8, "김민수", 260)])
def test_a_link_is_short(count, name, most):
    assert len(link([entry(n, name=name) for n in range(count)]).to_token(SEAL)) <= most


def crowded_tables(bridges, rows, *, letters, are_the_same_friends):
    random, tables = Random(0), {}

    def stranger():
        name = Name(random.getrandbits(31), "".join(map(chr, random.choices(letters, k=8))))
        return FIRST_ID + random.getrandbits(31), name

    friends = [stranger() for _ in range(rows)]
    for bridge in range(bridges):
        for number, name in friends if are_the_same_friends else [stranger() for _ in friends]:
            result = Result(Score(True, random.randint(1, 30), random.randrange(9)), False)
            tables = standings.add(tables, bridge, [Entry(number, result, name)])
    return tables


@pytest.mark.parametrize("letters", [range(0xAC00, 0xD7A4), range(0x1F300, 0x1FA00)])
@pytest.mark.parametrize(("rows", "are_the_same_friends"), [(8, False), (12, True)])
def test_the_three_latest_tables_fit_whole_with_the_longest_names(
    letters, rows, are_the_same_friends
):
    tables = crowded_tables(9, rows, letters=letters, are_the_same_friends=are_the_same_friends)
    kept = standings.unpack(standings.pack(tables))
    assert list(kept.items())[-3:] == list(tables.items())[-3:]


def test_tables_that_cannot_fit_lose_their_last_rows():
    tables = crowded_tables(9, 30, letters=range(0x20000, 0x2A000), are_the_same_friends=False)
    packed = standings.pack(tables)
    assert len(packed) <= standings.MOST_TABLE_BYTES
    kept = standings.unpack(packed)
    assert list(kept)[-2:] == [7, 8]
    assert all(table and table == tables[bridge][: len(table)] for bridge, table in kept.items())


def test_a_link_with_no_entries_is_one_friend_however_often_it_is_opened():
    old = Challenge.on(7, Game("UUU"), Score(True, 2, 1))
    (row,) = someone(1).meet(old).accept(old, TODAY, "id").meet(old).table(7)
    assert row.score == old.score
    assert row.id < FIRST_ID


def test_a_link_that_holds_my_row_proves_that_i_have_played():
    mine = entry(1, attempts=7, slips=2)
    player = someone(1).accept(link([entry(2), mine]), TODAY, "id")
    assert player.play.is_practice
    assert not player.may_start_daily(TODAY)
    assert player.advance(Game("UUU").follow("UUU")).entry(TODAY).score == mine.score


def test_each_result_keeps_the_id_that_it_was_shared_under():
    old, new = after_game(someone(1), origin=10), after_game(someone(2), origin=20)
    moved = after_game(new.merge(old.records, old.history, old.profile), origin=30)
    again = someone(3).merge(moved.records, moved.history, moved.profile)
    for player in moved, again:
        assert [player.entry(bridge).id - FIRST_ID for bridge in (10, 20, 30)] == [1, 2, 2]
    assert len(moved.meet(link([entry(9), new.entry(20)], 20)).table(20)) == 2


@given(players(start=someone(1)), players(start=someone(2)), names)
def test_a_records_link_carries_the_player_and_merges_once(ours, theirs, name):
    sent = Transfer(theirs.records, theirs.history, replace(theirs.profile, name=name))
    token = sent.to_token(SEAL)
    arrived = Transfer.from_token(SEAL.short_token_in(token + "lol\n"), SEAL)
    assert arrived.profile == sent.profile
    assert arrived.history == sent.history.for_moving()
    both = ours.merge(arrived.records, arrived.history, arrived.profile)
    assert both.profile == Profile((FIRST_ID + 1, FIRST_ID + 2), name)
    assert both.merge(arrived.records, arrived.history, arrived.profile) == both


@given(st.lists(st.integers(1, 12), min_size=1, max_size=30), st.integers(0, 29))
def test_todays_table_is_the_last_to_go(bridges, moment):
    bridges.insert(moment, TODAY)
    tables = {}
    for bridge in bridges:
        tables = standings.add(tables, bridge, [entry(1)], TODAY)
    assert TODAY in tables
    assert bridges[-1] in tables
    assert len(tables) <= standings.MOST_TABLES


def test_a_full_cookie_keeps_todays_table_and_notes_each_table_that_lost_rows():
    crowded = crowded_tables(6, 12, letters=range(0x20000, 0x2A000), are_the_same_friends=False)
    tables = {TODAY: crowded.pop(0), **crowded}
    kept, cuts = standings.unpack_with_cuts(standings.pack(tables, today=TODAY))
    assert TODAY in kept
    assert cuts
    for bridge, table in kept.items():
        assert len(table) >= standings.MOST_IN_A_LINK
        assert (bridge in cuts) == (table != tables[bridge])
