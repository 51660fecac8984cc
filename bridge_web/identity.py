"""What makes two games the same bridge: a daily bridge's date, or else a number."""

from datetime import date
from typing import TypeAlias

from .game import UP, Game, Rule

Identity: TypeAlias = date | int


def identity_of_panes(game: Game) -> int:
    """The number of a bridge that was given none. It is above every date's ordinal."""
    is_checkpoint = game.rule is Rule.CHECKPOINT
    return is_checkpoint << 32 | game.length << 24 | panes_of(game)


def panes_of(game: Game) -> int:
    """A bit for each step, from the lowest, which is set where the upper pane holds."""
    return sum(1 << index for index, side in enumerate(game.bridge) if side == UP)


def number_of(bridge: Identity) -> int:
    return bridge.toordinal() if isinstance(bridge, date) else bridge


def identity_from(number: int, is_daily: bool) -> Identity:
    return date.fromordinal(number) if is_daily else number
