"""Each layout gives the bytes that a release gave, and owns its numbers."""

from datetime import date
from io import BytesIO

import pytest

from bridge_web import challenge, game, standings, transfer
from bridge_web.challenge import Challenge
from bridge_web.formats.challenge import LONGEST_BRIDGE
from bridge_web.game import Game, Rule
from bridge_web.history import History, Run
from bridge_web.records import Bests, Records
from bridge_web.score import Result, Score, Verdict
from bridge_web.standings import FIRST_ID, Entry, Name, Profile
from bridge_web.transfer import Transfer

from ..support.paths import RELEASED_BYTES
from ..support.world import SEAL

DAY = date(2025, 12, 25)
NUMBER = 2**47 + 7
GAME = Game("UDDUUUDUDDUDUDUUDDDU", Rule.CHECKPOINT)
CROSSED = Result(Score(True, 300, 2), False, True, Verdict.LOSS, 5)
QUIT = Result(Score(False, 4, 1), True)
NAME = Name(1_800_000_000, "민수🦊")
PROFILE = Profile((FIRST_ID + 1, FIRST_ID + 2), NAME)
ENTRIES = (
    Entry(FIRST_ID + 1, QUIT, NAME),
    Entry(FIRST_ID + 2, Result(Score(True, 2, 0), False, True)),
)
HISTORY = History({DAY: CROSSED}, {NUMBER: QUIT}, (Run(3, 4),))
BESTS = {Rule.RESTART: Bests({3: 1, 20: 9}, 3), Rule.CHECKPOINT: Bests({4: 300}, 0)}
RECORDS = Records(70_000, 5, BESTS, longest_streak=2)
LINKS = {
    "challenge 2": Challenge(GAME, QUIT.score, DAY),
    "challenge 3": Challenge(GAME, QUIT.score, None, NUMBER, ENTRIES, 9, "ko"),
    "transfer 1": Transfer(RECORDS, History(HISTORY.dailies, {}, HISTORY.runs)),
    "transfer 2": Transfer(RECORDS, HISTORY, PROFILE),
}


@pytest.mark.parametrize(("name", "part"), [("result", CROSSED), ("history", HISTORY)])
def test_a_whole_part_keeps_its_bytes(name, part):
    content = bytes.fromhex(RELEASED_BYTES[name])
    assert part.to_bytes() == content
    assert part.from_bytes(content) == part
    with pytest.raises(ValueError, match="too long"):
        part.from_bytes(content + b"x")


@pytest.mark.parametrize(
    ("name", "part"), [("name", NAME), ("profile", PROFILE), ("entry", ENTRIES[0])]
)
def test_a_part_that_is_read_from_a_stream_keeps_its_bytes(name, part):
    content = bytes.fromhex(RELEASED_BYTES[name])
    assert part.to_bytes() == content
    assert part.read(BytesIO(content)) == part


def test_released_standings_open():
    packed = bytes.fromhex(RELEASED_BYTES["standings"])
    assert standings.unpack(packed) == {DAY: ENTRIES, NUMBER: ENTRIES[:1]}


@pytest.mark.parametrize("name", LINKS)
def test_a_link_keeps_its_token(name):
    link = LINKS[name]
    assert link.to_token(SEAL) == RELEASED_BYTES[name]
    assert link.from_token(RELEASED_BYTES[name], SEAL) == link


@pytest.mark.parametrize(("module", "name"), [(challenge, "challenge 3"), (transfer, "transfer 2")])
def test_raising_a_links_version_marks_new_links_and_keeps_the_old(monkeypatch, module, name):
    link = LINKS[name]
    with monkeypatch.context() as later_release:
        later_release.setattr(module, "VERSION", module.VERSION + 1)
        token = link.to_token(SEAL)
        assert link.from_token(token, SEAL) == link
        assert link.from_token(RELEASED_BYTES[name], SEAL) == link
    with pytest.raises(ValueError, match="unknown link format"):
        link.from_token(token, SEAL)


def test_the_longest_bridge_fits_in_a_challenge_link(monkeypatch):
    assert game.MAX_LENGTH <= LONGEST_BRIDGE, (
        f"A challenge link holds {LONGEST_BRIDGE} steps, so a longer bridge needs a new link "
        "format. See 'Changing a format' in docs/formats.md."
    )
    monkeypatch.setattr(game, "MAX_LENGTH", LONGEST_BRIDGE)
    longest = Challenge(Game("U" * LONGEST_BRIDGE), QUIT.score, entries=ENTRIES)
    assert Challenge.from_token(longest.to_token(SEAL), SEAL) == longest


def test_a_number_that_does_not_fit_its_field_is_refused():
    with pytest.raises(ValueError, match="3 bits cannot hold 8"):
        Result(QUIT.score, True, id_index=8).to_bytes()
