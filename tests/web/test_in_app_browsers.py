"""The browsers inside chat apps, which keep cookies of their own."""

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
