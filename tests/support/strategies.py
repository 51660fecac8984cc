"""Hypothesis strategies for bridges and games."""

from dataclasses import dataclass, field

from hypothesis import strategies as st

from bridge_web.game import Game, Rule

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
