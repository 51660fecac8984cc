"""Hypothesis strategies for bridges, games and players."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from hypothesis import strategies as st

from bridge_web.game import Game, Rule
from bridge_web.play import Play
from bridge_web.player import Player
from bridge_web.profile import FIRST_ID, Name, Profile
from bridge_web.score import Result, Score
from bridge_web.standings import Entry

OTHER = {"U": "D", "D": "U"}
bridges = st.text("UD", min_size=3, max_size=20)


@dataclass
class History:
    """A game, with every pane that was ever stepped on as (step, held)."""

    game: Game
    landings: list = field(default_factory=list)
    retries: int = 0


@st.composite
def histories(draw, bridges=bridges):
    bridge, rule = draw(bridges), draw(st.sampled_from(Rule))
    history, index = History(Game(bridge, rule)), 0
    for holds in draw(
        st.lists(st.sampled_from([True, True, True, False]), min_size=1, max_size=80)
    ):
        if history.landings and not history.landings[-1][1]:
            history.game, history.retries = history.game.retry(), history.retries + 1
            index = index if rule is Rule.CHECKPOINT else 0
        history.game = history.game.move(bridge[index] if holds else OTHER[bridge[index]])
        history.landings.append((index + 1, holds))
        index += holds
        if index == len(bridge):
            break
    if history.game.has_fallen and draw(st.booleans()):
        history.game = history.game.quit()
    return history


games = histories().map(lambda history: history.game)

FIRST_DAY = date(2030, 1, 1)


def someone(number, name=""):
    return Player(profile=Profile((FIRST_ID + number,), Name(number % 3, name)), browser=number + 1)


def entry(number, won=True, attempts=1, slips=0, name=""):
    result = Result(Score(won, attempts, slips), not won, player_id=FIRST_ID + number)
    return Entry(result, Name(1, name))


def after_game(player, *, day=None, origin=None, falls=0, wins=True, length=3, rule=Rule.RESTART):
    """The player after a game of so many falls on the first step, then a crossing or a quit."""
    game = Game("U" * length, rule)
    player = player.start(Play("id", game, origin or day or 7, day))
    for _ in range(falls):
        game = game.move("D").retry()
    return player.advance(game.follow("U" * length) if wins else game.move("D").quit())


@st.composite
def players(draw, start=None):
    """Someone who has played on, past the days that are kept, with gaps and quits."""
    player, random = start or someone(0), draw(st.randoms(use_true_random=True))
    first, reliability = draw(st.integers(0, 40)), draw(st.sampled_from([0.5, 0.9, 1]))
    for number in range(first, first + draw(st.integers(0, 45))):
        day, falls = FIRST_DAY + timedelta(number), random.randrange(3)
        if random.random() < reliability and player.may_start_daily(day):
            player = after_game(player, day=day, falls=falls, wins=random.random() < reliability)
        if random.random() < 0.2:
            length, rule = random.randint(3, 20), random.choice(list(Rule))
            player = after_game(
                player, origin=2**47 + number, falls=falls, length=length, rule=rule
            )
    return player


header_text = st.text(st.characters(min_codepoint=32, max_codepoint=255))
