import re
from io import BytesIO
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bridge_web.seal import Seal

from ..support.paths import RELEASED_BYTES
from ..support.visitor import Page
from ..support.world import KEY, OTHER_KEY, SEAL


@given(
    st.text(st.characters(codec="utf-8"))
    | st.binary(max_size=20).map(Seal([KEY], "game").close)
    | st.binary(max_size=13).map(SEAL.close)
    | st.just(SEAL.close_short(b"\x03\x03" + bytes(17)))
    | st.just(SEAL.close(b"\x02\x03" + bytes(12)))
    | st.just(Seal([OTHER_KEY], "link").close_short(SEAL.open_short(RELEASED_BYTES["challenge 2"])))
)
def test_any_other_token_gets_a_friendly_404(player, token):
    page = player.open(f"/c/{quote(token)}")
    assert page.status == 404
    assert page.text("h1") == "열 수 없는 도전 링크입니다"


@pytest.mark.parametrize(("rule", "after_retry"), [("restart", "..."), ("checkpoint", "O..")])
def test_a_friend_gets_the_same_bridge_and_rule(player, friend, rule, after_retry):
    friend.accept(player.play("UDD", "DQ", rule).link)
    assert friend.press("UU").grid == ["OX.", "..."]
    assert friend.press("R").grid == [after_retry, "..."]


def test_the_invitation_describes_the_score_but_not_the_way(player, friend):
    page = friend.open(player.play("UDDU", "DRUDDU").link)
    assert "도전" in page.soup.select_one("[property='og:title']")["content"]
    description = page.soup.select_one("[property='og:description']")["content"]
    assert description.startswith("4칸 · 성공 · 시도 2번 · 실수 0번")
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


def test_the_share_text_holds_counts_and_nothing_per_step(player):
    for bridge, letters in ("UDDU", "DRDRUDDU"), ("DUUU", "DUDRDDRDUUU"):
        page = player.play(bridge, letters)
        assert page.share == [
            "다리 건너기 4칸 · 3번 만에 성공",
            "💥🤦🏁 실수 1",
            f"http://localhost{page.link}",
        ]


def test_the_share_text_caps_its_emoji_and_names_the_other_rule(player):
    assert player.play("UUU", "DR" * 6 + "DQ").share[1] == "💥" + "🤦" * 6 + "🏳️ 실수 6"
    name, emoji, _ = player.play("UUU", "DR" * 7 + "DQ", "checkpoint").share
    assert name == "다리 건너기 3칸 (이어서) · 8번 시도 끝에 실패"
    assert emoji == "💥🤦\N{MULTIPLICATION SIGN}7 🏳️ 실수 7"


def test_a_result_has_one_short_link(player):
    link = player.play("UDD", "UDD").link
    assert re.fullmatch("/c/[0-9A-Za-z]{64}", link)
    assert player.open().link == link


@pytest.mark.parametrize(
    "glued", [".", ")", "/", "//", "이거 해봐", ").", "lol", "_", "%20", "%0A", "%0D%0Aa"]
)
def test_a_link_opens_with_whatever_a_chat_glued_to_it(player, friend, glued):
    link = player.play("UDD", "UDD").link
    assert friend.open(link + glued).form()[0] == link
    assert friend.open(link[:-1] + glued.replace("lol", "!")).status == 404


def test_a_link_sent_back_shows_the_verdict_at_once(player, friend):
    friend.accept(player.play("UDD", "DRUDD").link)
    answer = friend.press("UDD")
    player.play("UUUU", "U")
    page = player.open(answer.link)
    assert answer.verdict == "win"
    assert page.verdict == "loss"
    assert page.soup.select_one("[data-you]")["data-place"] == "2"


def test_a_replay_is_practice_and_shares_the_first_result(player, friend):
    link = friend.play("UDD", "DRUDD").link
    player.accept(link)
    first, records = player.press("DRDRUDD"), player.open("/records").text()
    assert player.open(link).text("#accepting button") == "연습하기"
    assert player.accept(link).text("#kind") == "연습"
    again = player.press("UDD")
    assert again.verdict == "loss"
    assert again.share == first.share
    assert again.text("#kind") == "연습"
    assert player.open("/records").text() == records


def test_the_same_panes_by_chance_are_another_bridge(player, friend):
    player.play("UDD", "UDD")
    assert player.open(friend.play("UDD", "UDD").link).verdict is None


def test_a_game_left_part_way_is_the_first_result(player, friend):
    link = friend.play("UDD", "UDD").link
    player.accept(link)
    player.press("U")
    player.start("UUU")
    assert player.open(link).verdict == "loss"
    assert player.page.share[0] == "다리 건너기 3칸 · 1번 시도 끝에 실패"


def test_an_invitation_to_carry_on_does_not_start_a_practice(player, friend):
    link = friend.play("UDD", "UDD").link
    player.accept(link)
    invitation = player.open(link)
    player.open()
    player.press("UDD")
    page = player.send(invitation.form())
    assert page.notice == "not-done"
    assert page.verdict == "draw"


def test_an_out_of_date_accept_says_so_and_leads_back(player, friend):
    link = friend.play("UDD", "UDD").link
    invitation = player.open(link)
    player.start("UUUU")
    page = player.send(invitation.form())
    assert page.notice == "not-done"
    assert page.form()[0] == link
    assert player.send(page.form()).grid == ["...", "..."]


@pytest.mark.parametrize(
    ("host", "is_warned"),
    [("localhost", True), ("127.0.0.2:80", True), ("[::1]:8000", True), ("bridge.test", False)],
)
def test_a_link_that_no_friend_can_open_says_so(app, player, host, is_warned):
    player.play("UDD", "UDD")
    headers = {"Host": host, "Cookie": f"bridge_web={player.cookie}"}
    page = Page(app.test_client(use_cookies=False).get("/", headers=headers))
    assert page.has("#loopback") == is_warned


def test_pages_that_get_shared_have_a_full_preview(player, friend):
    for path in "/", "/daily", player.play("UDD", "UDD").link:
        tags = {t["property"]: t["content"] for t in friend.open(path).soup.select("[property]")}
        assert all(tags[f"og:{name}"] for name in ("title", "type", "description"))
        assert tags["og:url"] == f"http://localhost{path}"
        assert tags["og:image"].startswith("http://localhost/")
        picture = friend.client.get(tags["og:image"]).data
        assert Image.open(BytesIO(picture)).size == (1200, 630)
        assert len(picture) < 100_000


@pytest.mark.parametrize(
    ("mine", "theirs", "verdict", "places"),
    [
        ("UDD", "DRDRUDD", "민수 님을 이겼습니다!", "12"),
        ("DRUDD", "UDD", "민수 님 승리!", "12"),
        ("UDD", "UDD", "민수 님과 비겼습니다.", "11"),
        ("DQ", "DRDQ", "민수 님과 비겼습니다.", "--"),
    ],
)
def test_the_result_compares_and_celebrates_every_crossing(
    player, friend, mine, theirs, verdict, places
):
    friend.play("UDD", theirs)
    player.accept(friend.rename("민수").link)
    page = player.press(mine)
    assert page.text("#versus") == verdict
    assert "".join(row[0] for row in page.standings) == places
    assert page.has(".scene.won") == mine.endswith("UDD")


def test_the_score_to_beat_is_in_view(player, friend):
    assert not friend.start("UDD").has("#to-beat")
    assert "시도 3번 · 실수 1번" in player.accept(friend.press("DRDRUDD").link).text("#to-beat")


@pytest.mark.parametrize(
    ("theirs", "mine", "is_final", "is_lost"),
    [("UDD", "", False, False), ("UDD", "U", True, True), ("DQ", "U", True, False)],
)
def test_leaving_says_when_it_loses_a_challenge(player, friend, theirs, mine, is_final, is_lost):
    player.accept(friend.play("UDD", theirs).link)
    player.press(mine)
    warning = player.open("/new").text("#leaving")
    assert ("실패로 기록" in warning) == is_final
    assert ("패배로 남습니다" in warning) == is_lost


@pytest.mark.parametrize(
    ("language", "title"), [("ko", "2030년 3월 1일 다리"), ("en", "The bridge of Mar 1, 2030")]
)
def test_a_link_from_another_year_gives_the_year(player, friend, set_time, language, title):
    link = friend.play_daily().link
    set_time("2031-01-10T12:00+09:00")
    assert title in player.open(link, headers={"Accept-Language": language}).text("#kind")


@pytest.mark.parametrize(
    ("mine", "verdict"),
    [("UDD", "친구를 이겼습니다!"), ("DRUDD", "친구와 비겼습니다."), ("DQ", "친구가 이겼습니다!")],
)
def test_a_headline_calls_a_player_with_no_nickname_a_friend(player, friend, mine, verdict):
    invitation = player.open(friend.play("UDD", "DRUDD").link)
    assert invitation.text("h1") == "친구가 도전장을 보냈습니다!"
    assert invitation.has("[property='og:title'][content$='친구가 도전장을 보냈습니다!']")
    player.send(invitation.form())
    assert player.press(mine).text("#versus") == verdict
