"""Luck and memory, while playing and in the result."""

import pytest


@pytest.fixture(autouse=True)
def _in_english(player):
    player.headers["Accept-Language"] = "en"


def test_falling_twice_on_one_step_is_one_unlucky_fall_and_one_slip(player):
    page = player.play("UDUD", "UURUURUDUD")
    counts = [page.text(f"#result [data-stat={name}]") for name in ("unlucky", "slips", "attempts")]
    assert counts == ["1", "1", "3"]


@pytest.mark.parametrize(
    ("length", "falls", "luck"),
    [
        (4, 1, []),  # the top 31%
        (5, 1, ["🍀 Luck: top 19%"]),
        (11, 1, ["🍀 Luck: top 1%"]),
        (20, 0, ["🍀 Luck: top 0.0001%"]),
    ],
)
def test_luck_shows_only_in_the_top_fifth_and_never_reads_as_impossible(
    player, length, falls, luck
):
    player.start("U" * length)
    assert [line.text for line in player.finish("U" * length, falls).soup.select(".praise")] == luck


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


@pytest.mark.parametrize(
    ("rule", "letters", "crossed", "known"),
    [
        ("restart", "", 0, 0),
        ("restart", "UD", 2, 2),
        ("restart", "UDU", 0, 3),
        ("restart", "UDURU", 1, 3),
        ("checkpoint", "UDU", 2, 3),
    ],
)
def test_the_script_is_told_the_steps_crossed_and_known(player, rule, letters, crossed, known):
    page = player.play("UDDU", letters, rule)
    assert page.has(f"#controls[data-crossed='{crossed}'][data-known='{known}']")


@pytest.mark.parametrize(
    ("letters", "came_from"),
    [
        ("U", ["level"]),
        ("D", ["above"]),
        ("UD", ["above"]),
        ("UDD", ["level"]),
        ("UDDU", ["below"]),
        ("UUR", []),
    ],
)
def test_the_figure_jumps_from_the_side_that_it_stood_on(player, letters, came_from):
    page = player.play("UDDUU", letters)
    assert [pane["data-from"] for pane in page.soup.select("td:has(.figure)")] == came_from
