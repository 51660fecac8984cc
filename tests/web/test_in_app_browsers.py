"""The browsers inside chat apps, which keep cookies of their own."""

from urllib.parse import unquote

import pytest


@pytest.mark.parametrize(
    ("agent", "way_out"),
    [
        ("KAKAOTALK 10.8.0", "kakaotalk://web/openExternal?url=http%3A%2F%2Flocalhost%2Fdaily"),
        ("Line/14.2.0", "http://localhost/daily?openExternalBrowser=1"),
        *[(agent, None) for agent in ("Instagram 320", "NAVER(inapp; 1)", "[FBAN/", "[FBAV/4")],
    ],
)
def test_an_in_app_browser_gets_a_way_out_or_advice(player, agent, way_out):
    assert not player.open("/daily").has("#own-browser")
    page = player.open("/daily", headers={"User-Agent": f"Mozilla/5.0 (iPhone) {agent}"})
    assert page.soup.select_one("#own-browser").get("href") == way_out
    assert ("앱 메뉴" in page.text("#own-browser")) == (way_out is None)


def test_the_hint_is_gone_during_play_and_once_there_are_records(player):
    player.headers["User-Agent"] = "KAKAOTALK"
    assert player.open().has("aside")
    assert not player.start("UDD").has("aside")
    assert not player.press("D").has("aside")
    player.press("Q")
    for path in "/", "/new", "/daily", "/records":
        assert not player.open(path).has("aside")


@pytest.mark.parametrize("agent", ["KAKAOTALK", "Line/14"])
def test_the_way_out_on_the_records_page_takes_the_streak_along(player, friend, agent):
    player.headers["User-Agent"] = agent
    player.play_daily()
    way_out = player.open("/records").soup.select_one("#own-browser")["href"]
    address = unquote(way_out.removeprefix("kakaotalk://web/openExternal?url="))
    assert friend.accept(address).stat("streak") == 1
