"""What the result says about the game that has just ended."""

from dataclasses import dataclass
from decimal import Decimal

from ...play import Play
from ...player import Player
from ...score import Debrief, Score

# Luck is worth a mention when coin tosses would do as well no more often than this.
LUCKY_CHANCE = Decimal("0.2")
SHORTEST_STREAK_SHOWN = 2


@dataclass(frozen=True)
class Ending:
    debrief: Debrief
    was_lucky: bool
    is_best: bool
    streak: int | None
    # The standings and the share text use this score, where it is not this game's.
    score_that_counts: Score | None


def ending_of(player: Player, play: Play) -> Ending:
    debrief = Debrief.of(play.game)
    return Ending(
        debrief=debrief,
        was_lucky=debrief.chance <= LUCKY_CHANCE and not play.is_practice,
        is_best=_is_best(player, play),
        streak=_streak(player, play),
        score_that_counts=_other_score(player, play),
    )


def _is_best(player: Player, play: Play) -> bool:
    game = play.game
    if play.is_practice or not play.sets_bests or not Score.of(game).won:
        return False
    fewest_attempts = player.records.bests_under(game.rule).attempts.get(game.length)
    return game.attempts == fewest_attempts


def _streak(player: Player, play: Play) -> int | None:
    days = player.history.streak_up_to(play.day) if play.day else 0
    return days if days >= SHORTEST_STREAK_SHOWN else None


def _other_score(player: Player, play: Play) -> Score | None:
    result = player.history.result(play.identity)
    if result and result.score != Score.of(play.game):
        return result.score
    return None
