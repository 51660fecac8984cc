"""Where everything stands in the picture of a game. partials/scene.html draws it."""

from ...game import DOWN, UP, Game, Status


class Scene:
    """`is_picture` is for one that only decorates its page."""

    def __init__(self, game: Game, *, is_picture: bool = False) -> None:
        self.game, self.is_picture, self.step = game, is_picture, game.step
        self.rows = [(side, game.marks(side)) for side in (UP, DOWN)]
        self.size = "short" if game.length <= 8 else "medium" if game.length <= 13 else "long"
        # Those whose number shows where there is no room for all.
        fives = (step for step in range(5, game.length + 1, 5) if abs(step - game.step) > 1)
        self.numbered_steps = {game.step, *fives}
        self.next_step = game.step if game.status is Status.CROSSING and not is_picture else None
        self.furthest_step = None if game.is_over else game.known
        # 0 is the first bank, and one past the last step is the goal.
        self.figure_step = len(game.moves) + (game.status is Status.WON)
        self.fall = "slip" if game.has_slipped else "unlucky"
        self.resumed = game.retry() if game.status is Status.FALLEN else game

    @property
    def pose(self) -> str:
        """Where the figure has just come from. The first bank is level with the upper row."""
        if self.game.is_fresh_attempt or self.is_picture:
            return ""
        before, now = (UP + self.game.moves)[-2], self.game.moves[-1]
        return "from-level" if before == now else "from-above" if before == UP else "from-below"

    @property
    def moment(self) -> str:
        if self.game.step == self.game.length:
            return "broke-last" if self.game.has_fallen else "last"
        if self.game.is_fresh_attempt and not self.game.has_fallen:
            return "again" if self.game.attempts > 1 else "first"
        return "broke" if self.game.has_fallen else "held"


ILLUSTRATION = Scene(Game("UDDUDUD").follow("UDDU"), is_picture=True)
