import doctest

import pytest
from hypothesis import given

import bridge_web.game
from bridge_web.game import Game, IllegalActionError, Rule, Status, make_bridge

from ..support.paths import DOCS
from ..support.strategies import bridges, games, histories


def test_a_draw_of_one_makes_the_upper_pane_hold():
    assert make_bridge(3, iter([1, 0, 0]).__next__) == "UDD"


@given(bridges)
def test_each_step_takes_one_draw(bridge):
    draws = iter([int(side == "U") for side in bridge])
    assert make_bridge(len(bridge), draws.__next__) == bridge
    assert list(draws) == []


@pytest.mark.parametrize("length", [-1, 0, 2, 21])
def test_a_bridge_has_3_to_20_steps(length):
    with pytest.raises(ValueError, match="3 to 20"):
        make_bridge(length, lambda: 1)


def test_the_text_map_covers_only_this_attempt():
    fallen = Game("UDD").move("U").move("U")
    assert fallen.text_map() == "[ O | X ]\n[   |   ]"
    assert fallen.retry().move("U").text_map() == "[ O ]\n[   ]"


@pytest.mark.parametrize(("rule", "moves", "step"), [("restart", "", 1), ("checkpoint", "UDU", 4)])
def test_the_rule_decides_where_a_retry_starts(rule, moves, step):
    game = Game("UDUDD", Rule(rule)).move("U").move("D").move("U").move("U").retry()
    assert game.moves == moves
    assert game.step == step
    assert game.attempts == 2
    assert game.is_fresh_attempt
    assert not game.move(game.bridge[step - 1]).is_fresh_attempt


def test_a_fall_on_the_last_step_is_not_a_crossing():
    assert Game("UUU").move("U").move("U").move("D").status is Status.FALLEN


def test_a_malformed_move_is_not_an_illegal_one():
    with pytest.raises(ValueError, match="U or D"):
        Game("UUU").move("u")


@pytest.mark.parametrize(
    "fields",
    [
        {"bridge": "UD"},
        {"bridge": "UDX"},
        {"moves": "DD", "known": 2, "unlucky": 1},
        {"moves": "U"},
        {"known": 4},
        {"attempts": 0},
        {"known": 1, "unlucky": 1},
    ],
)
def test_an_impossible_game_cannot_be_made(fields):
    with pytest.raises(ValueError, match="no sequence"):
        Game(**{"bridge": "UDD"} | fields)


@given(games)
def test_only_the_actions_of_the_current_question_are_allowed(game):
    allowed = {Status.CROSSING: {"move"}, Status.FALLEN: {"retry", "quit"}}.get(game.status, set())
    actions = {"move": lambda: game.move("U"), "retry": game.retry, "quit": game.quit}
    for name, action in actions.items():
        if name in allowed:
            assert action().bridge == game.bridge
        else:
            with pytest.raises(IllegalActionError):
                action()


@given(histories())
def test_marks_status_and_attempts_follow_from_what_was_played(history):
    game, (step, held) = history.game, history.landings[-1]
    columns = [up + down for up, down in zip(game.marks("U"), game.marks("D"), strict=True)]
    assert columns == ["O"] * (step - 1) + ["O" if held else "X"] + [""] * (game.length - step)
    assert (game.status is Status.WON) == (held and step == game.length)
    assert game.attempts == 1 + history.retries


def test_the_documented_examples_run():
    manual = DOCS / "architecture.md"
    in_manual = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    for results in doctest.testmod(bridge_web.game), in_manual:
        assert results.failed == 0
        assert results.attempted > 0


@pytest.mark.parametrize(
    ("sides", "moves", "status"),
    [
        ("", "", "crossing"),
        ("UD", "UD", "crossing"),
        ("UUD", "UU", "fallen"),
        ("UDDU", "UDD", "won"),
    ],
)
def test_several_moves_stop_at_a_fall_or_the_goal(sides, moves, status):
    game = Game("UDD").follow(sides)
    assert game.moves == moves
    assert game.status == status


def test_a_quit_ends_the_game_on_its_fall():
    game = Game("UDD").move("D").quit()
    assert game.status == Status.QUIT
    assert game.is_over
    assert game.has_fallen


@given(histories())
def test_a_fall_is_a_slip_if_its_step_was_stepped_on_before(history):
    *earlier, (step, has_held) = history.landings
    assert history.game.has_slipped == (not has_held and step in dict(earlier))


def test_a_second_fall_on_the_furthest_step_is_a_slip():
    unlucky = Game("UUU").follow("UD")
    assert not unlucky.has_slipped
    assert unlucky.retry().follow("UD").has_slipped
