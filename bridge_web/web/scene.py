"""Where everything stands in the picture of a game. partials/scene.html draws it."""

from dataclasses import dataclass
from typing import NamedTuple

from ..game import DOWN, UP, Game, Status

LONGEST_SHORT_BRIDGE = 8


class Row(NamedTuple):
    side: str
    panes: list[tuple[int, str]]  # step and mark


@dataclass(frozen=True)
class Scene:
    rows: list[Row]
    is_long: bool
    numbered_steps: set[int]  # those whose number shows where there is no room for all
    next_step: int | None
    figure_step: int  # 0 is the first bank, and one past the last step is the goal
    pose: str  # where the figure has just come from


def lay_out(game: Game) -> Scene:
    return Scene(
        rows=[Row(side, list(enumerate(game.marks(side), 1))) for side in (UP, DOWN)],
        is_long=game.length > LONGEST_SHORT_BRIDGE,
        numbered_steps={
            game.step,
            *(n for n in range(5, game.length + 1, 5) if abs(n - game.step) > 1),
        },
        next_step=game.step if game.status is Status.CROSSING else None,
        figure_step=len(game.moves) + (game.status is Status.WON),
        pose=_pose(game),
    )


def position(game: Game) -> str:
    """What the script compares to learn whether its moves were played."""
    return f"{game.attempts}:{game.moves}"


def _pose(game: Game) -> str:
    if game.is_fresh_attempt:
        return ""
    # The first bank is level with the upper row.
    before, now = (UP + game.moves)[-2], game.moves[-1]
    return "from-level" if before == now else "from-above" if before == UP else "from-below"
