import re
import string
from datetime import date
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge_web.challenge import Challenge
from bridge_web.game import Game
from bridge_web.seal import Seal

from ..support.strategies import games
from ..support.visitor import KEY, OTHER_KEY

SEAL = Seal([KEY], "link")


def versus(page):
    return [[cell.get_text() for cell in row("td")] for row in page.soup.select("#versus tbody tr")]


@given(games, st.none() | st.dates(date(2020, 1, 1), date(2170, 1, 1)))
def test_a_token_survives_the_round_trip_and_messengers(game, day):
    challenge = Challenge.after(game, day)
    token = challenge.to_token(SEAL)
    assert re.fullmatch(r"[\w-]{97}[A-Za-z]", token)
    assert Challenge.from_token(token, SEAL) == challenge


def test_a_huge_score_is_capped():
    token = Challenge.after(Game("UUU", attempts=10**6), None).to_token(SEAL)
    assert Challenge.from_token(token, SEAL).score.attempts == 65535


def test_no_cut_or_one_character_change_opens():
    token = Challenge.after(Game("UDD"), None).to_token(SEAL)
    changed = {
        token[:index] + character + token[index + skip :]
        for index in range(len(token) + 1)
        for character in ["", *string.ascii_letters, *string.digits, *"-_+/=."]
        for skip in (0, 1)
    }
    for altered in (changed | {token[:end] for end in range(len(token))}) - {token}:
        with pytest.raises(ValueError, match=r"(?i)token|base64|padding"):
            Challenge.from_token(altered, SEAL)


@given(
    st.text(st.characters(codec="utf-8"))
    | st.binary(max_size=20).map(Seal([KEY], "game").close)
    | st.binary(max_size=13).map(SEAL.close)
    | st.just(SEAL.close(b"\x02\x03" + bytes(12)))
    | st.just(Challenge.after(Game("UDD"), None).to_token(Seal([OTHER_KEY], "link")))
)
def test_any_other_token_gets_a_friendly_404(player, token):
    page = player.open(f"/c/{quote(token)}")
    assert (page.status, page.text("h1")) == (404, "열 수 없는 도전장입니다")


@pytest.mark.parametrize(("rule", "after_retry"), [("restart", "..."), ("checkpoint", "O..")])
def test_a_friend_gets_the_same_bridge_and_rule(player, friend, rule, after_retry):
    friend.accept(player.play("UDD", "DQ", rule).link)
    assert friend.press("UU").grid == ["OX.", "..."]
    assert friend.press("R").grid == [after_retry, "..."]


@pytest.mark.parametrize(
    ("mine", "theirs", "table", "verdict"),
    [
        ("UDD", "DRDRUDD", [["성공", "성공"], ["0", "1"], ["1", "3"]], "친구를 이겼습니다!"),
        ("DQ", "UDD", [["실패", "성공"], ["0", "0"], ["1", "1"]], "이번에는 친구가 이겼습니다."),
        ("UDD", "UDD", [["성공", "성공"], ["0", "0"], ["1", "1"]], "비겼습니다."),
        ("DQ", "DRDQ", [["실패", "실패"], ["0", "1"], ["1", "2"]], "비겼습니다."),
    ],
)
def test_the_result_shows_both_scores(player, friend, mine, theirs, table, verdict):
    player.accept(friend.play("UDD", theirs).link)
    page = player.press(mine)
    assert (versus(page), page.text("#versus h2")) == (table, verdict)


def test_the_invitation_describes_the_score_but_not_the_way(player, friend):
    page = friend.open(player.play("UDDU", "DRUDDU").link)
    assert "도전장" in page.soup.select_one("[property='og:title']")["content"]
    description = page.soup.select_one("[property='og:description']")["content"]
    assert description.startswith("4칸 다리 · 성공 · 시도 2번 · 실수 0번")
    assert friend.open(player.play("DUUD", "URDUUD").link).text() == page.text()
    assert not page.has("[data-mark=O], #leaving")
    assert friend.open().screen == "start"


def test_accepting_warns_of_a_game_under_way_and_acts_once(player, friend):
    link = player.play("UDD", "UDD").link
    friend.play("UUUU", "U")
    invitation = friend.open(link)
    assert invitation.has("#leaving")
    assert invitation.form()[0] == link
    assert friend.open().grid == ["O...", "...."]
    friend.send(invitation.form())
    friend.press("D")
    assert friend.send(invitation.form()).grid == ["...", "X.."]


def test_the_share_text_holds_nothing_per_step(player):
    for bridge, letters in ("UDDU", "DRDRUDDU"), ("DUUU", "DUDRDDRDUUU"):
        page = player.play(bridge, letters)
        assert page.soup.select_one("#share").get_text().split("\n") == [
            "다리 건너기 · 4칸 다리 (처음부터)",
            "성공 · 시도 3번 · 실수 1번",
            f"http://localhost{page.link}",
        ]
