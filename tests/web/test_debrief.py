def test_falling_twice_on_one_step_is_one_unlucky_fall_and_one_slip(player):
    page = player.play("UDUD", "UURUURUDUD")
    assert (page.stat("unlucky"), page.stat("slips"), page.stat("perfect")) == (1, 1, 2)
    assert page.attempts == 3
    assert "4칸 중 3칸" in page.text("#result #luck")
    assert "31.3%" in page.text("#luck")
    assert not page.has("#flawless")


def test_a_crossing_with_no_slip_is_celebrated(player):
    assert player.play("UDD", "UURUDD").has("#flawless")


def test_a_game_quit_early_speaks_only_of_the_steps_tried(player):
    player.headers["Accept-Language"] = "en"
    page = player.play("U" * 20, "DQ")
    assert page.text("#luck").startswith("You guessed 0 of 1 new step right")
    assert (page.stat("unlucky"), page.stat("slips"), page.stat("perfect")) == (1, 0, 1)
    assert not page.has("#flawless")
