"""Luck and memory, while playing and in the result."""

import pytest


@pytest.fixture(autouse=True)
def _in_english(player):
    player.headers["Accept-Language"] = "en"


def test_falling_twice_on_one_step_is_one_unlucky_fall_and_one_slip(player):
    page = player.play("UDUD", "UURUURUDUD")
    counts = [page.text(f"#result [data-stat={name}]") for name in ("unlucky", "slips", "attempts")]
    assert counts == ["1", "1", "3"]
    assert page.text("#debrief") == "3 of 4 steps right at the first try."


@pytest.mark.parametrize(
    ("letters", "right", "luck"),
    [
        ("UDQ", "1 of 2", ""),
        ("UUUUDQ", "4 of 5", "🍀 Luck: top 19%"),
        ("UUUDQ", "3 of 4", ""),  # the top 31%
    ],
)
def test_luck_speaks_of_the_steps_tried_and_shows_only_in_the_top_fifth(
    player, letters, right, luck
):
    page = player.play("U" * 20, letters)
    assert page.text("#debrief") == f"{right} steps right at the first try."
    assert page.text(".badges") == luck


@pytest.mark.parametrize(
    ("letters", "fall", "slips"),
    [
        ("UU", "unlucky", 0),
        ("UURUU", "slip", 1),
        ("UURD", "slip", 1),
        ("UURDRUDU", "unlucky", 1),
        ("UURDRUDURUDU", "slip", 2),
    ],
)
def test_a_fall_says_which_kind_it_was(player, letters, fall, slips):
    page = player.play("UDDU", letters)
    assert page.has(f"[data-mark=X][data-fall={fall}]")
    assert page.stat("slips") == slips
    assert {"slip": "A slip", "unlucky": "Bad luck"}[fall] in page.text("#hint")


@pytest.mark.parametrize(
    ("letters", "furthest"), [("", []), ("U", ["1"]), ("UDU", ["3"]), ("UDURU", ["3"])]
)
def test_the_furthest_step_tried_is_marked(player, letters, furthest):
    headings = player.play("UDDU", letters).soup.select("thead th[data-furthest]")
    assert [heading.get_text() for heading in headings] == furthest


def test_the_last_step_says_that_it_is_the_last(player):
    player.start("UUU")
    said = ["last step" in player.press(letter).text("h1") for letter in "UUDR"]
    assert said == [False, True, True, False]
