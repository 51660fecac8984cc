"""Each format reads the bytes that a release gave, and owns its numbers."""

import zlib
from dataclasses import replace
from datetime import date
from io import BytesIO
from itertools import product

import msgspec
import pytest
from hypothesis import given

from bridge_web import game
from bridge_web.challenge import Challenge
from bridge_web.formats import challenge_link, game_cookie, parts, records_link, standings_cookie
from bridge_web.formats.history import pack_history, read_history
from bridge_web.game import Game, Rule
from bridge_web.history import History, Run
from bridge_web.play import Play
from bridge_web.player import Player
from bridge_web.profile import FIRST_ID, MOST_IDS, Name, Profile
from bridge_web.records import Bests, Records
from bridge_web.score import Result, Score
from bridge_web.standings import Entry, Table
from bridge_web.tallies import Tally
from bridge_web.transfer import Transfer

from ..support.paths import RELEASED_BYTES
from ..support.strategies import after_game, entry, players
from ..support.world import SEAL

DAY = date(2025, 12, 25)
NUMBER = 2**47 + 7
GAME = Game("UDDUUUDUDDUDUDUUDDDU", Rule.CHECKPOINT)
NAME = Name(1_800_000_000, "민수🦊")
PROFILE = Profile((FIRST_ID + 1, FIRST_ID + 2), NAME)
CROSSED = Result(Score(True, 300, 2), False, True, FIRST_ID + 2)
QUIT = Result(Score(False, 4, 1), True, False, FIRST_ID + 1)
ENTRIES = (Entry(QUIT, NAME), Entry(Result(Score(True, 2, 0), False, True, FIRST_ID + 2)))
HISTORY = History({DAY: CROSSED}, {NUMBER: QUIT}, (Run(3, 4),))
BESTS = {Rule.RESTART: Bests({3: 1, 20: 9}, 3), Rule.CHECKPOINT: Bests({4: 300}, 0)}
RECORDS = Records(70_000, 5, BESTS, longest_streak=2)
CHALLENGE = Challenge(GAME, NUMBER, ENTRIES, 9, "ko")


def released(name):
    return BytesIO(bytes.fromhex(RELEASED_BYTES[name]))


def test_a_released_result_opens_under_the_id_that_it_names():
    ids = tuple(range(100, 108))
    assert parts.read_result(released("result"), ids) == replace(CROSSED, player_id=105)


def test_a_released_history_opens_and_a_longer_one_is_refused():
    assert read_history(released("history"), PROFILE.ids) == HISTORY
    with pytest.raises(ValueError, match="too long"):
        read_history(BytesIO(released("history").read() + b"x"), PROFILE.ids)


@pytest.mark.parametrize(
    ("name", "part", "pack", "read"),
    [
        ("name", NAME, parts.pack_name, parts.read_name),
        ("profile", PROFILE, parts.pack_profile, parts.read_profile),
        ("entry", ENTRIES[0], parts.pack_entry, parts.read_entry),
    ],
)
def test_a_part_keeps_its_bytes(name, part, pack, read):
    assert pack(part) == released(name).read()
    assert read(released(name)) == part


def test_every_kind_of_result_survives_the_round_trip():
    ids = tuple(range(MOST_IDS))
    for won, fell, is_go, player_id in product(*[[False, True]] * 3, ids):
        result = Result(Score(won, 300, 2), fell, is_go, player_id)
        assert parts.read_result(BytesIO(parts.pack_result(result, ids)), ids) == result


@given(players())
def test_a_history_survives_the_round_trip_and_a_cut_one_is_refused(player):
    ids = player.profile.ids
    content = pack_history(player.history, ids)
    assert read_history(BytesIO(content), ids) == player.history
    with pytest.raises(ValueError, match="cut short"):
        read_history(BytesIO(content[:-1]), ids)


def test_released_standings_open():
    tables = standings_cookie.read(SEAL.close(released("standings").read()), SEAL)
    assert tables == {DAY: Table(ENTRIES), NUMBER: Table(ENTRIES[:1])}


@pytest.mark.parametrize(("rows", "friends_if_cut"), [(7, 0), (8, 7), (12, 11)])
def test_an_older_cookies_table_that_could_be_from_a_full_link_is_cut(rows, friends_if_cut):
    entries = tuple(entry(number) for number in range(rows))
    content = parts.pack_identity(NUMBER) + bytes([rows]) + b"".join(map(parts.pack_entry, entries))
    older = SEAL.close(zlib.compress(content))
    assert standings_cookie.read(older, SEAL) == {NUMBER: Table(entries, friends_if_cut)}
    whole = {NUMBER: Table(entries)}
    assert standings_cookie.read(standings_cookie.write(whole, SEAL, []), SEAL) == whole


def test_a_challenge_link_keeps_its_token():
    assert challenge_link.write(CHALLENGE, SEAL) == RELEASED_BYTES["challenge 3"]
    assert challenge_link.read(RELEASED_BYTES["challenge 3"], SEAL) == CHALLENGE


@pytest.mark.parametrize(
    ("name", "game", "bridge", "score"),
    [
        ("challenge 1", Game("UDD", Rule.CHECKPOINT), DAY, Score(True, 4, 2)),
        ("challenge 1 with no day", Game("UDD"), 0x0_03_000001, Score(True, 4, 2)),
        ("challenge 2", GAME, DAY, QUIT.score),
    ],
)
def test_an_older_challenge_link_opens_with_one_anonymous_friend(name, game, bridge, score):
    challenge = challenge_link.read(challenge_link.token_in(RELEASED_BYTES[name] + "x."), SEAL)
    assert challenge.game == game
    assert challenge.identity == bridge
    assert [(row.score, row.is_anonymous) for row in challenge.entries] == [(score, True)]


def test_released_records_links_open():
    def tallied_under(*sources):
        return replace(
            RECORDS, by_browser=(Tally(frozenset(map(parts.source_numbered, sources)), 70_000, 5),)
        )

    assert records_link.read(RELEASED_BYTES["transfer 2"], SEAL) == Transfer(
        tallied_under(*PROFILE.ids), HISTORY, PROFILE
    )
    history = History({DAY: replace(CROSSED, player_id=0)}, {}, HISTORY.runs)
    assert records_link.read(RELEASED_BYTES["transfer 1"], SEAL) == Transfer(
        tallied_under(0), history, Profile()
    )


@pytest.mark.parametrize(
    ("won", "streak", "is_days_go"), [(True, 40, True), (True, 0, False), (False, 0, True)]
)
def test_a_cookie_with_no_history_gets_one_and_loses_its_older_fields(won, streak, is_days_go):
    last_daily = {"day": str(DAY), "score": {"won": won, "attempts": 2, "slips": 0}}
    player = game_cookie.read({"records": {"last_daily": last_daily, "streak": streak}}, SEAL, {})
    result = Result(Score(won, 2, 0), not won, is_days_go, player.profile.id_in_use)
    assert player.history.result(DAY) == result
    assert not player.may_start_daily(DAY)
    written = game_cookie.write(player, SEAL)
    assert not {"last_daily", "streak"} & set(written["records"])
    next_day = date(2025, 12, 26)
    after = after_game(game_cookie.read(written, SEAL, {}), day=next_day)
    assert after.streak_on(next_day) == streak + 1


def test_a_bridge_known_by_its_panes_keeps_its_stored_number():
    assert parts.number_made_from(Game("UDD")) == 0x0_03_000001 > date.max.toordinal()
    assert parts.number_made_from(Game("DUDU", Rule.CHECKPOINT)) == 0x1_04_00000A


def test_the_longest_bridge_fits_in_a_challenge_link(monkeypatch):
    monkeypatch.setattr(game, "MAX_LENGTH", 24)
    longest = replace(CHALLENGE, game=Game("U" * 24))
    assert challenge_link.read(challenge_link.write(longest, SEAL), SEAL) == longest


def test_a_number_that_does_not_fit_its_field_is_refused():
    with pytest.raises(ValueError, match="3 bits cannot hold 8"):
        parts.pack_result(replace(QUIT, player_id=8), tuple(range(9)))


RIVAL = Entry(QUIT, Name(text="민수"))
TABLES = {NUMBER: Table(ENTRIES)}


@pytest.mark.parametrize(
    "play",
    [
        Play("id", GAME.move("U"), DAY, DAY, RIVAL, is_new_best=True),
        Play("id", GAME, NUMBER, is_practice=True),
    ],
)
def test_a_whole_player_survives_the_round_trip(play):
    player = Player(play, RECORDS, HISTORY, PROFILE, TABLES, browser=5)
    assert game_cookie.read(game_cookie.write(player, SEAL), SEAL, TABLES) == player
    assert game_cookie.read({"motto": "x"}, SEAL, TABLES) == Player(tables=TABLES)


def test_a_damaged_part_is_lost_alone():
    player = Player(Play("id", GAME, NUMBER), RECORDS, HISTORY, PROFILE, browser=5)
    fields = game_cookie.write(player, SEAL) | {"tallies": "?", "tables": "?"}
    assert game_cookie.read(fields, SEAL, {}) == replace(player, browser=0)


@pytest.mark.parametrize("day", [None, DAY])
def test_a_first_releases_game_is_given_its_bridge_its_rival_and_a_steady_id(day):
    stored = {"id": "id", "game": GAME, "day": day, "rival": QUIT.score}
    fields = {"game": SEAL.close(msgspec.json.encode(stored)), "csrf_token": "abc"}
    player = game_cookie.read(fields, SEAL, {})
    assert player.play.identity == (day or parts.number_made_from(GAME))
    assert player.play.rival == Entry(Result(QUIT.score, True, player_id=4 << 15 | 1))
    # The SHA-256 of "abc" begins with these bytes.
    assert player.profile.ids == (0xBA7816BF,)


@pytest.mark.parametrize(
    ("score", "made"),
    [(Score(True, 3, 2), 0x40018002), (Score(False, 2**15 + 76, 2**15 + 50), 0x260032)],
)
def test_the_id_that_friends_tables_hold_for_an_unnamed_sender_never_changes(score, made):
    assert parts.id_made_from(score) == made


def test_tables_in_an_older_session_join_those_in_their_own_cookie():
    old = {NUMBER: Table((entry(7),)), DAY: Table((entry(8),))}
    fields = {"records": {}, "tables": standings_cookie.write(old, SEAL, [])}
    tables = game_cookie.read(fields, SEAL, TABLES).tables
    assert tables == {NUMBER: TABLES[NUMBER].including(entry(7)), DAY: old[DAY]}


def test_an_unnamed_sender_has_the_id_and_the_ending_that_their_score_gives():
    sender = challenge_link.read(RELEASED_BYTES["challenge 2"], SEAL).sender
    made = parts.id_made_from(sender.score)
    assert sender == Entry(Result(sender.score, not sender.score.won, player_id=made))


def test_a_link_with_no_language_opens_with_none():
    challenge = replace(CHALLENGE, language="")
    assert challenge_link.read(challenge_link.write(challenge, SEAL), SEAL) == challenge


@pytest.mark.parametrize(("won", "streak", "shown"), [(True, 1, 1), (True, 0, 0), (False, 3, 0)])
def test_an_old_streak_is_as_long_as_it_was_and_is_added_once(won, streak, shown):
    last_daily = {"day": str(DAY), "score": {"won": won, "attempts": 2, "slips": 0}}
    old = {"records": {"last_daily": last_daily, "streak": streak}}
    player = game_cookie.read(old, SEAL, {})
    assert player.history.streak_up_to(DAY) == shown
    assert (DAY in player.history.goes) == bool(streak)
    after_a_reset = game_cookie.write(player.reset(), SEAL) | old
    assert game_cookie.read(after_a_reset, SEAL, {}).history.streaks == []
