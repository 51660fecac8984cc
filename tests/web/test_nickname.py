"""The nickname form, which belongs to no game."""

TOO_LONG = "123456789"


def test_a_nickname_beside_a_move_does_not_stop_the_move(player):
    page = player.send(player.start("UDD").form(), move="U", nickname="x")
    assert page.grid == ["O..", "..."]


def test_a_nickname_is_saved_from_a_tab_whose_game_has_been_replaced(player):
    first_tab = player.play("UDD", "UDD").form("#naming")
    player.play("UUU", "U")
    page = player.send(first_tab, nickname="민수")
    assert page.notice == "named"
    assert page.grid == ["O..", "..."]
    assert player.press("UU").has("#nickname[value=민수]")


def test_a_nickname_refused_after_midnight_is_given_back_with_its_message(player, set_time):
    player.play_daily()
    player.open("/daily")
    set_time("2030-03-02T00:01+09:00")
    page = player.rename(TOO_LONG)
    assert page.status == 422
    assert "너무 깁니다" in page.error
    assert page.has(f"#nickname[value='{TOO_LONG}']")
    assert player.rename("민수").notice == "named"


def test_a_repeated_nickname_is_refused(player):
    player.play("UDD", "UDD")
    cookie = player.cookie
    page = player.rename(["a", "b"])
    assert page.status == 422
    assert "여러 번" in page.error
    assert player.cookie == cookie


def test_a_nickname_from_a_browser_with_no_game_cookie_is_kept(player):
    player.send(("/daily", player.open("/daily").form()[1]), nickname="민수")
    assert player.play("UDD", "UDD").has("#nickname[value=민수]")
