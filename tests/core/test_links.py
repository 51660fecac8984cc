"""Challenge and transfer tokens."""

import string
from datetime import date
from random import Random

import pytest
from hypothesis import given

from bridge_web.challenge import Challenge
from bridge_web.formats import challenge_link, records_link
from bridge_web.formats.parts import source_numbered
from bridge_web.game import Game, Rule
from bridge_web.history import History, Run
from bridge_web.profile import Name, Profile
from bridge_web.records import Bests, Records
from bridge_web.score import Result, Score
from bridge_web.seal import Seal
from bridge_web.tallies import MOST_SOURCES, Tally
from bridge_web.transfer import Transfer

from ..support.paths import RELEASED_BYTES
from ..support.strategies import entry, players, someone
from ..support.world import KEY, OTHER_KEY, SEAL

VERSION_1 = RELEASED_BYTES["challenge 1"]
VERSION_2 = RELEASED_BYTES["challenge 2"]
VERSION_3 = challenge_link.write(Challenge(Game("UDD"), 7, (entry(1),)), SEAL)
TRANSFER = records_link.write(someone(1).transfer, SEAL)


def test_a_huge_score_is_capped():
    huge = Challenge(Game("UUU"), 7, (entry(1, False, 10**6, 10**6),), players=10**6)
    arrived = challenge_link.read(challenge_link.write(huge, SEAL), SEAL)
    assert arrived.sender.score == Score(False, 65535, 65535)
    assert arrived.players == 255


@pytest.mark.parametrize(
    ("kind", "token"),
    [
        *((challenge_link, token) for token in (VERSION_1, VERSION_2, VERSION_3)),
        (records_link, TRANSFER),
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
            kind.read(altered, SEAL)


@pytest.mark.parametrize(
    ("kind", "token"), [(challenge_link, VERSION_2), (records_link, RELEASED_BYTES["transfer 2"])]
)
def test_a_token_follows_rotation_and_serves_one_purpose_and_version(kind, token):
    assert kind.read(token, Seal([OTHER_KEY, KEY], "link")) == kind.read(token, SEAL)
    content = SEAL.open_short(token)
    for seal in Seal([OTHER_KEY], "link"), Seal([KEY], "game"):
        with pytest.raises(ValueError, match="no key"):
            kind.read(token, seal)
    for other in b"\x00" + content[1:], b"\x09" + content[1:], content[:-4]:
        with pytest.raises(ValueError, match=r"unknown link format|cut short"):
            kind.read(SEAL.close_short(other), SEAL)


def test_the_first_key_seals():
    assert Seal([KEY, OTHER_KEY], "link").close_short(b"x") == SEAL.close_short(b"x")


@given(players())
def test_a_transfer_carries_the_records_the_dailies_and_the_latest_other_bridges(player):
    arrived = records_link.read(records_link.write(player.transfer, SEAL), SEAL)
    assert arrived.records == player.records
    assert arrived.history.dailies == player.history.dailies
    assert arrived.history.runs == player.history.runs
    assert list(arrived.history.others.items()) == list(player.history.others.items())[-8:]


def fullest_transfer(random, largest_count, largest_gap):
    """Eight browsers that each have two tallies, and a full history."""

    def count():
        return random.randint(1, largest_count)

    def result():
        return Result(Score(True, count(), count()), False, True, random.choice(ids))

    ids = tuple(sorted(random.sample(range(2**31, 2**32), 8)))
    day, history = 700_000, History(runs=tuple(Run(day, day) for day in range(1, 100, 2)))
    for _ in range(50):
        day += random.randint(1, largest_gap)
        history = history.add(date.fromordinal(day), result())
        history = history.add(2**47 + random.getrandbits(47), result())
    bests = {rule: Bests({length: count() for length in range(3, 21)}, 20) for rule in Rule}
    sources = [*ids, *random.sample(range(1, 2**31), MOST_SOURCES + 1 - len(ids))]
    tallies = tuple(
        Tally(frozenset([source_numbered(one)]), 99 * count(), 70 * count()) for one in sources
    )
    name = Name(random.getrandbits(31), "".join(map(chr, random.sample(range(0x4E00, 0x9000), 16))))
    return Transfer(Records(10**12, 10**12, bests, 10**12, tallies), history, Profile(ids, name))


@pytest.mark.parametrize("seed", range(5))
def test_the_largest_transfer_has_750_characters(seed):
    transfer = fullest_transfer(Random(seed), 65_535, 30_000)
    token = records_link.write(transfer, SEAL)
    assert len(token) <= 750
    arrived = records_link.read(token, SEAL)
    assert arrived.records.played == 2**32 - 1
    assert arrived.records.by_browser == transfer.records.by_browser
    # The results that are left out are the oldest, and those on other bridges go first.
    days = list(arrived.history.dailies)
    assert 0 < len(days) < len(transfer.history.dailies)
    assert days == sorted(transfer.history.dailies)[-len(days) :]
    assert arrived.history.others == {}


@pytest.mark.parametrize("seed", range(5))
def test_a_link_has_room_for_every_daily_of_real_games_beside_the_most_tallies(seed):
    transfer = fullest_transfer(Random(seed), 30, 3)
    arrived = records_link.read(records_link.write(transfer, SEAL), SEAL)
    assert arrived.history.dailies == transfer.history.dailies


def test_a_token_is_read_only_by_its_own_version():
    with pytest.raises(ValueError, match="unknown link format"):
        challenge_link.read(SEAL.close(b"\x09" + SEAL.open(VERSION_1)[1:]), SEAL)


@pytest.mark.parametrize("size", [1, 16, 32, 47])
def test_content_of_any_size_is_sealed_and_opened(size):
    assert (
        SEAL.open(SEAL.close(bytes(size)))
        == SEAL.open_short(SEAL.close_short(bytes(size)))
        == bytes(size)
    )
