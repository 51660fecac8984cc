"""Whole games, played as people play. `Game` says what each press was meant to do."""

from random import Random

import pytest

from bridge_web.game import Game, Rule, Status

from ..support.hands import Hands
from ..support.strategies import OTHER
from ..support.tab import LONG, phone
from ..support.world import world

# This outlasts a step's beat, and a double tap.
MOMENT_MS = 600
SHOWN = """() => ({
    screen: document.querySelector("main").dataset.screen,
    marks: [...document.querySelectorAll("#bridge td")].map((pane) => pane.dataset.mark),
    attempts: Number(document.querySelector("[data-stat=attempts]").textContent),
    slips: Number(document.querySelector("[data-stat=slips]").textContent),
    is_waiting: document.querySelector("[data-pending], [aria-pressed]") !== null,
    is_asking: document.querySelector(".asking") !== null,
    zoom: visualViewport.scale,
})"""


def expect_game(hands, game, is_asking=False):
    """The page's clock is stopped, and moves only here, so a slow machine changes nothing."""
    page = hands.tab.page
    meant = {
        "screen": game.status,
        "marks": game.marks("U") + game.marks("D"),
        "attempts": game.attempts,
        "slips": game.slips,
        "is_waiting": False,
        "is_asking": is_asking,
        "zoom": 1,
    }
    for _ in range(100):
        hands.tab.wait_for_answers()
        has_arrived = page.evaluate(SHOWN) == meant
        page.clock.fast_forward(MOMENT_MS)
        if has_arrived:
            break
    assert page.evaluate(SHOWN) == meant, f"after {hands.log[-8:]}"


def next_presses(game, random):
    """What a player presses before they next look, and the game that it should give."""
    letters = ""
    if game.has_fallen:
        letters, game = "R", game.retry()
    for _ in range(random.randint(1, 20)):
        holds = game.bridge[game.step - 1]
        chance_of_holding = 0.97 if game.step <= game.known else 0.7
        side = holds if random.random() < chance_of_holding else OTHER[holds]
        letters, game = letters + side, game.move(side)
        if game.status is not Status.CROSSING:
            # The player does not see a fall or a win at once, and these play nothing.
            late = random.choices("UD", k=random.randint(0, 3))
            return letters + "".join(late), game
    return letters, game


def walk(hands, game, is_daily=False):
    random = hands.random
    expect_game(hands, game)
    # The result's styles are asked for in the page's first frame.
    hands.tab.page.wait_for_function(
        "() => [...document.querySelectorAll('[rel=stylesheet]')].every((link) => link.sheet)"
    )
    while not game.is_over:
        hands.look()
        if game.has_fallen and is_daily and random.random() < 0.5:
            hands.play("Q")
            expect_game(hands, game, is_asking=True)
            hands.look()
        if game.has_fallen and not is_daily and random.random() < 0.1:
            letters, game = "Q", game.quit()
        else:
            letters, game = next_presses(game, random)
        hands.play(letters)
        expect_game(hands, game)
    hands.tab.page.reload()
    expect_game(hands, game)


@pytest.mark.parametrize(
    ("size", "motion"),
    [((844, 340), "reduce"), ((390, 664), "no-preference"), ((320, 454), "reduce")],
    ids=str,
)
def test_the_steps_that_are_played_are_exactly_those_that_were_meant(open_tab, size, motion):
    tab = open_tab(reduced_motion=motion, **phone(*size))
    hands = Hands(tab, Random(size[0]))
    tab.stop_the_clock()
    tab.page.goto("/daily")
    with tab.page.expect_navigation():
        tab.page.press("#daily button", "Enter")
    walk(hands, Game(world.todays_bridge), is_daily=True)
    assert any(run == "Q" for _, run in hands.log), "this seed never presses Quit on the daily"
    for bridge, rule in (LONG[:7], Rule.RESTART), (LONG, Rule.CHECKPOINT):
        tab.start(bridge, rule)
        walk(hands, Game(bridge, rule))
    assert {way for way, _ in hands.log} == {"keys", "mouse", "thumb", "roll", "stray"}
