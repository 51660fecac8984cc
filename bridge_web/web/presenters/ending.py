"""What the result says about the game that has just ended."""

from dataclasses import dataclass
from decimal import Decimal

from ...player import Play, Player
from ...score import Debrief, Score
from .. import store
from .today import Today

# Luck is worth a mention when coin tosses would do as well no more often than this.
LUCKY_CHANCE = Decimal("0.2")


@dataclass(frozen=True)
class Ending:
    debrief: Debrief
    was_lucky: bool
    # The result is from an earlier day, so today's bridge is the main button.
    leads_to_today: bool
    # The standings and the share text use this score, where it is not this game's.
    score_that_counts: Score | None


def ending_of(player: Player, play: Play, today: Today) -> Ending:
    debrief = Debrief.of(play.game)
    return Ending(
        debrief=debrief,
        was_lucky=debrief.chance <= LUCKY_CHANCE and not play.is_practice,
        leads_to_today=today.is_open and _is_from_an_earlier_day(play, today),
        score_that_counts=_other_score(player, play),
    )


def _other_score(player: Player, play: Play) -> Score | None:
    result = player.history.result(play.identity)
    if result and result.score != Score.of(play.game):
        return result.score
    return None


def _is_from_an_earlier_day(play: Play, today: Today) -> bool:
    if play.day and play.day < today.day:
        return True
    return not store.last_acted_on(today.day)
