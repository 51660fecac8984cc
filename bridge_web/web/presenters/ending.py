"""What the result says about the game that has just ended."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from ...play import Play
from ...player import Player
from ...score import Score, chance_of_guessing_as_well
from .standings import Standings

# Luck is worth a mention when coin tosses would do as well no more often than this.
LUCKY_CHANCE = Decimal("0.2")


@dataclass(frozen=True)
class Ending:
    # A daily bridge, or one that friends have played, is there to be compared and shared.
    is_compared: bool
    # This is a percentage, for a crossing that was lucky enough.
    luck: str | None
    # The standings and the share text use this score, where it is not this game's.
    score_that_counts: Score | None


def ending_of(player: Player, play: Play, standings: Standings) -> Ending:
    chance = chance_of_guessing_as_well(play.game)
    was_lucky = play.result.score.won and chance <= LUCKY_CHANCE and not play.is_practice
    return Ending(
        is_compared=play.bridge_day is not None or standings.has_friends,
        luck=_as_percent(chance) if was_lucky else None,
        score_that_counts=_other_score(player, play),
    )


def _as_percent(chance: Decimal) -> str:
    """It has only the decimals that it takes not to read as impossible."""
    percent = chance * 100
    precision = Decimal(1)
    while not percent.quantize(precision, ROUND_HALF_UP):
        precision /= 10
    return f"{percent.quantize(precision, ROUND_HALF_UP)}%"


def _other_score(player: Player, play: Play) -> Score | None:
    result = player.history.result(play.identity)
    if result and result.score != Score.of(play.game):
        return result.score
    return None
