"""What quitting or leaving the game under way would cost."""

from dataclasses import dataclass

from ...player import Player
from .. import sources


@dataclass(frozen=True)
class Stakes:
    # The failure would stand as the first result on a daily bridge or a challenge.
    is_final: bool
    loses_challenge: bool
    streak_lost: int


def stakes_of(player: Player) -> Stakes | None:
    """Return None when there is nothing to lose."""
    play = player.under_way
    if not play:
        return None
    has_moved = play.game.known > 0
    if not (has_moved or play.day or play.rival):
        return None
    today = sources.today()
    rival = None if play.is_practice else play.rival
    is_final = play.day is not None or (rival is not None and has_moved)
    return Stakes(
        is_final=is_final,
        loses_challenge=is_final and rival is not None and rival.score.won,
        streak_lost=player.streak_on(today) if player.unfinished_day(today) else 0,
    )
