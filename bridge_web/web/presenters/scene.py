"""Where everything stands in the picture of a game. partials/scene.html draws it."""

from ...game import DOWN, UP, Game, Status


class Scene:
    """`is_picture` is for one that only decorates its page."""

    def __init__(self, game: Game, *, is_picture: bool = False) -> None:
        self.game, self.is_picture, now = game, is_picture, game.step
        self.rows = [(side, list(enumerate(game.marks(side), 1))) for side in (UP, DOWN)]
        self.size = "short" if game.length <= 8 else "medium" if game.length <= 13 else "long"
        furthest = None if game.is_over else game.known
        # Where there is no room for every number, the current step's shows, and every fifth.
        self.headings = [
            (n, n == now, n == now or (n % 5 == 0 and abs(n - now) > 1), n == furthest)
            for n in range(1, game.length + 1)
        ]
        self.next_step = game.step if game.status is Status.CROSSING and not is_picture else None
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
