"""The rules: making a bridge, resolving moves, retrying, and the text map.

This is the shared domain module, and it is public. Each action returns a new game.

>>> draws = iter([1, 0, 0])
>>> game = Game(make_bridge(3, lambda: next(draws)))
>>> game = game.move("U").move("U")
>>> print(game.text_map())
[ O | X ]
[   |   ]
>>> game = game.retry().move("U").move("D").move("D")
>>> print(game.status, game.attempts)
won 2
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

# MAX_LENGTH can rise to 24, which is as many steps as a challenge link holds. A records link
# moves no best for a length above 20. Narrowing the range would strand what players have stored.
MIN_LENGTH = 3
MAX_LENGTH = 20
UP = "U"
DOWN = "D"


class Rule(StrEnum):
    """Where a retry starts."""

    RESTART = "restart"
    CHECKPOINT = "checkpoint"


class Status(StrEnum):
    CROSSING = "crossing"
    FALLEN = "fallen"
    WON = "won"
    QUIT = "quit"


class IllegalActionError(Exception):
    """A well-formed action that the rules do not allow now."""


def make_bridge(length: int, draw: Callable[[], int]) -> str:
    """Return the side that holds at each step. A draw of 1 means the upper pane."""
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise ValueError(f"a bridge has {MIN_LENGTH} to {MAX_LENGTH} steps, not {length}")
    return "".join({1: UP, 0: DOWN}[draw()] for _ in range(length))


@dataclass(frozen=True)
class Game:
    bridge: str
    rule: Rule = Rule.RESTART
    moves: str = ""  # of the current attempt
    attempts: int = 1
    # Two counters stand in for the earlier attempts, so a game never grows.
    known: int = 0  # steps that any attempt has stepped on
    unlucky: int = 0  # falls on a step that was not known yet
    has_quit: bool = False
    was_step_known: bool = field(default=False, compare=False)  # at the last move

    def __post_init__(self) -> None:
        if not (
            re.fullmatch("[UD]*", self.bridge + self.moves)
            and MIN_LENGTH <= self.length <= MAX_LENGTH
            and self.bridge.startswith(self.moves[:-1])
            and len(self.moves) <= self.known <= self.length
            and 0 <= self.unlucky <= self.known
            and self.attempts >= 1
            and self.slips >= 0
        ):
            raise ValueError("no sequence of moves leads to this game")

    @property
    def length(self) -> int:
        return len(self.bridge)

    @property
    def has_fallen(self) -> bool:
        return not self.bridge.startswith(self.moves)

    @property
    def status(self) -> Status:
        if self.has_quit:
            return Status.QUIT
        if self.has_fallen:
            return Status.FALLEN
        return Status.WON if self.moves == self.bridge else Status.CROSSING

    @property
    def is_over(self) -> bool:
        return self.status in (Status.WON, Status.QUIT)

    @property
    def step(self) -> int:
        """The step to choose next or, when there is none, the last one chosen."""
        return len(self.moves) + (self.status is Status.CROSSING)

    @property
    def slips(self) -> int:
        """Falls on a step that was already known."""
        falls = self.attempts - 1 + self.has_fallen
        return falls - self.unlucky

    @property
    def has_slipped(self) -> bool:
        """Whether the player has just fallen on a step that was already known."""
        # The counters tell in most cases, for a game that was stored without `was_step_known`.
        was_known = self.was_step_known or self.step < self.known or not self.unlucky
        return self.has_fallen and was_known

    @property
    def is_fresh_attempt(self) -> bool:
        """Whether this attempt has yet to make its first move."""
        if self.rule is Rule.CHECKPOINT and self.known > len(self.moves):
            return True
        return not self.moves

    def move(self, side: str) -> Self:
        if side not in (UP, DOWN):
            raise ValueError(f"a move is {UP} or {DOWN}, not {side!r}")
        self._require(Status.CROSSING)
        step = self.step
        is_unlucky = step > self.known and side != self.bridge[step - 1]
        return replace(
            self,
            moves=self.moves + side,
            known=max(self.known, step),
            unlucky=self.unlucky + is_unlucky,
            was_step_known=step <= self.known,
        )

    def follow(self, sides: str) -> Self:
        """Make the moves in order, as far as a fall or the goal."""
        game = self
        for side in sides:
            if game.status is not Status.CROSSING:
                break
            game = game.move(side)
        return game

    def retry(self) -> Self:
        self._require(Status.FALLEN)
        kept = self.moves[:-1] if self.rule is Rule.CHECKPOINT else ""
        return replace(self, moves=kept, attempts=self.attempts + 1)

    def quit(self) -> Self:
        self._require(Status.FALLEN)
        return replace(self, has_quit=True)

    def marks(self, side: str) -> list[str]:
        """Return "O", "X" or "" for each pane of one row, over the whole bridge."""
        played = [
            "" if move != side else "O" if move == holds else "X"
            for move, holds in zip(self.moves, self.bridge, strict=False)
        ]
        return played + [""] * (self.length - len(played))

    def text_map(self) -> str:
        rows = (self.marks(side)[: len(self.moves)] for side in (UP, DOWN))
        return "\n".join(f"[ {' | '.join(mark or ' ' for mark in row)} ]" for row in rows)

    def _require(self, status: Status) -> None:
        if self.status is not status:
            raise IllegalActionError(f"the game is {self.status}, not {status}")
