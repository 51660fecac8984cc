import pytest


def test_falling_twice_on_one_step_is_one_unlucky_fall_and_one_slip(player):
    page = player.play("UDUD", "UURUURUDUD")
    assert (page.stat("unlucky"), page.stat("slips"), page.attempts) == (1, 1, 3)
    assert page.text("#result #luck") == "운 상위 31%"


@pytest.mark.parametrize(
    ("letters", "rule", "is_praised"),
    [
        ("UURUDD", "restart", True),
        ("UDD", "restart", False),
        ("UURDD", "checkpoint", False),
        ("UURDRUDD", "restart", False),
        ("UURUDUQ", "restart", False),
    ],
)
def test_memory_is_praised_only_where_it_was_used_and_held(player, letters, rule, is_praised):
    assert player.play("UDD", letters, rule).has("#praise") == is_praised


def test_a_game_quit_early_speaks_only_of_the_steps_tried(player):
    player.headers["Accept-Language"] = "en"
    page = player.play("U" * 20, "UDQ")
    assert (page.text("#luck"), page.stat("unlucky"), page.stat("slips")) == ("Luck: top 75%", 1, 0)
