"""Challenge and transfer tokens."""

import re
import string
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge_web.challenge import Challenge, identity_of_panes, token_in
from bridge_web.game import Game, Rule
from bridge_web.history import History, Result, Run
from bridge_web.records import Bests, Records
from bridge_web.score import Score
from bridge_web.seal import Seal
from bridge_web.standings import Entry, Name, Profile
from bridge_web.transfer import Transfer

from ..support.paths import RELEASED_BYTES
from ..support.strategies import games, players
from ..support.world import KEY, OTHER_KEY, SEAL

VERSION_1 = RELEASED_BYTES["challenge 1"]
VERSION_2 = Challenge.after(Game("UDD"), None).to_token(SEAL)
VERSION_3 = Challenge(Game("UDD"), Score(True, 1, 0), entries=(Entry.of(Score(True, 1, 0)),))
TRANSFER = Transfer(Records(), History()).to_token(SEAL)


@given(games, st.dates() | st.integers(0, 2**48 - 1))
def test_a_token_survives_the_round_trip_and_messengers(game, bridge):
    challenge = Challenge.on(bridge, game, Score.of(game))
    token = challenge.to_token(SEAL)
    assert re.fullmatch("[0-9A-Za-z]{48}", token)
    assert token == challenge.to_token(SEAL)
    assert Challenge.from_token(token_in(token + "x)."), SEAL) == challenge
    assert challenge.identity == (bridge or identity_of_panes(game))


def test_a_version_1_token_opens():
    expected = Challenge(Game("UDD", Rule.CHECKPOINT), Score(True, 4, 2), date(2025, 12, 25))
    assert Challenge.from_token(token_in(VERSION_1 + "x."), SEAL) == expected
    plain = RELEASED_BYTES["challenge 1 with no day"]
    assert Challenge.from_token(plain, SEAL) == Challenge(Game("UDD"), Score(True, 4, 2))


def test_a_bridge_known_by_its_panes_keeps_its_stored_number():
    assert identity_of_panes(Game("UDD")) == 0x0_03_000001 > date.max.toordinal()
    assert identity_of_panes(Game("DUDU", Rule.CHECKPOINT)) == 0x1_04_00000A


def test_a_huge_score_is_capped():
    token = Challenge.after(Game("UUU", attempts=10**6), None).to_token(SEAL)
    assert Challenge.from_token(token, SEAL).score == Score(False, 65535, 65535)


@pytest.mark.parametrize(
    ("kind", "token"),
    [
        *((Challenge, token) for token in (VERSION_1, VERSION_2, VERSION_3.to_token(SEAL))),
        (Transfer, TRANSFER),
    ],
    ids=["link 1", "link 2", "link 3", "transfer"],
)
def test_no_cut_or_one_character_change_opens(kind, token):
    changed = {
        token[:index] + character + token[index + skip :]
        for index in range(len(token) + 1)
        for character in ["", *string.ascii_letters, *string.digits, *"-_+/=."]
        for skip in (0, 1)
    }
    for altered in (changed | {token[:end] for end in range(len(token))}) - {token}:
        with pytest.raises(ValueError, match=r"(?i)token|base64|padding"):
            kind.from_token(altered, SEAL)


@pytest.mark.parametrize(("kind", "token"), [(Challenge, VERSION_2), (Transfer, TRANSFER)])
def test_a_token_follows_rotation_and_serves_one_purpose_and_version(kind, token):
    assert kind.from_token(token, Seal([OTHER_KEY, KEY], "link")) == kind.from_token(token, SEAL)
    content = SEAL.open_short(token)
    for seal in Seal([OTHER_KEY], "link"), Seal([KEY], "game"):
        with pytest.raises(ValueError, match="no key"):
            kind.from_token(token, seal)
    for other in b"\x00" + content[1:], b"\x09" + content[1:], content[:-4]:
        with pytest.raises(ValueError, match=r"unknown link format|cut short"):
            kind.from_token(SEAL.close_short(other), SEAL)


def test_the_first_key_seals():
    assert Seal([KEY, OTHER_KEY], "link").close_short(b"x") == SEAL.close_short(b"x")


@given(players())
def test_a_transfer_carries_the_records_and_the_dailies_but_no_other_bridge(player):
    arrived = Transfer.from_token(Transfer(player.records, player.history).to_token(SEAL), SEAL)
    for name in "played", "crossed", "bests", "longest_streak":
        assert getattr(arrived.records, name) == getattr(player.records, name)
    assert arrived.history == History(player.history.dailies, {}, player.history.runs)


def test_the_largest_transfer_has_750_characters():
    history = History(runs=tuple(Run(day, day) for day in range(1, 100, 2)))
    for day in range(700_000, 700_200, 2):
        history = history.add(date.fromordinal(day), Result(Score(True, 10**9, 10**9), False, True))
    bests = {rule: Bests(dict.fromkeys(range(3, 21), 10**9), 10**9) for rule in Rule}
    for number in range(50):
        history = history.add(2**47 + number, Result(Score(True, 1, 0), False))
    profile = Profile(tuple(range(8)), Name(1, "🦊" * 8))
    records = Records(10**12, 10**12, bests, None, 0, 10**12)
    token = Transfer(records, history, profile).to_token(SEAL)
    assert len(token) <= 750
    assert Transfer.from_token(token, SEAL).records.played == 2**32 - 1


def test_a_token_is_read_only_by_its_own_version():
    assert SEAL.open_short(TRANSFER)[0] == 1
    with pytest.raises(ValueError, match="unknown link format"):
        Challenge.from_token(SEAL.close(b"\x09" + SEAL.open(VERSION_1)[1:]), SEAL)


@pytest.mark.parametrize("size", [1, 16, 32, 47])
def test_content_of_any_size_is_sealed_and_opened(size):
    assert (
        SEAL.open(SEAL.close(bytes(size)))
        == SEAL.open_short(SEAL.close_short(bytes(size)))
        == bytes(size)
    )
