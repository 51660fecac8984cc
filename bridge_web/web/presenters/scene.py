"""Where everything stands in the picture of a game. partials/scene.html draws it."""

from dataclasses import dataclass, replace

from ...game import DOWN, UP, Game, Status

LONGEST_SHORT_BRIDGE = 8
LONGEST_MEDIUM_BRIDGE = 13
NUMBER_EVERY = 5


@dataclass(frozen=True)
class Heading:
    step: int
    is_current: bool
    # Where there is no room for every number, only these show.
    is_numbered: bool
    is_furthest: bool
    is_ahead: bool
    # A label on a step in the first half has room only to its right.
    is_in_first_half: bool


@dataclass(frozen=True)
class Row:
    side: str
    marks: list[str]


@dataclass(frozen=True)
class Scene:
    # A picture only decorates its page, and cannot be played.
    is_picture: bool
    status: Status
    size: str
    headings: list[Heading]
    rows: list[Row]
    next_step: int | None
    # The figure stands on this step. Step 0 is the first bank. After a win it walks on from there.
    figure_step: int
    came_from: str
    fall: str


def scene_of(game: Game) -> Scene:
    return Scene(
        is_picture=False,
        status=game.status,
        size=_size_of(game),
        headings=[_heading(step, game) for step in range(1, game.length + 1)],
        rows=[Row(UP, game.marks(UP)), Row(DOWN, game.marks(DOWN))],
        next_step=game.step if game.status is Status.CROSSING else None,
        figure_step=len(game.moves),
        came_from=_came_from(game),
        fall="slip" if game.has_slipped else "unlucky",
    )


def picture_of(game: Game) -> Scene:
    return replace(scene_of(game), is_picture=True, next_step=None, came_from="")


def _size_of(game: Game) -> str:
    if game.length <= LONGEST_SHORT_BRIDGE:
        return "short"
    if game.length <= LONGEST_MEDIUM_BRIDGE:
        return "medium"
    return "long"


def _heading(step: int, game: Game) -> Heading:
    distance = abs(step - game.step)
    # A number right beside the current one would touch it.
    is_milestone = step % NUMBER_EVERY == 0 and distance > 1
    return Heading(
        step=step,
        is_current=distance == 0,
        is_numbered=distance == 0 or is_milestone,
        is_furthest=step == game.known and not game.is_over,
        is_ahead=step > len(game.moves),
        is_in_first_half=step <= game.length / 2,
    )


def _came_from(game: Game) -> str:
    """Where the figure has just come from, which decides how it is animated."""
    if game.is_fresh_attempt:
        return ""
    side = game.moves[-1]
    # The first bank is level with the upper row.
    side_before = game.moves[-2] if len(game.moves) > 1 else UP
    if side == side_before:
        return "level"
    return "above" if side_before == UP else "below"


ILLUSTRATION = picture_of(Game("UDDUDUD").follow("UDDU"))
