"""What the play screen says of the game so far."""

from dataclasses import dataclass

from flask_babel import gettext as _

from ...game import Game


@dataclass(frozen=True)
class Progress:
    headline: str
    # This is the game that the next move is made in: after a fall, the one that a retry gives.
    resumed: Game
    resumed_headline: str
    # The bridge shows this, and the headline does not say it, so a screen reader needs it in words.
    unsaid: str = ""


def progress_of(game: Game) -> Progress:
    if game.has_fallen:
        resumed = game.retry()
        return Progress(_headline_of_fall(game), resumed, _headline_of_crossing(resumed))
    headline = _headline_of_crossing(game)
    if game.step == game.length and not game.is_fresh_attempt:
        return Progress(headline, game, headline, unsaid=_headline_of_step_held(game.step - 1))
    return Progress(headline, game, headline)


def _headline_of_fall(game: Game) -> str:
    if game.step == game.length:
        return _("Fell at the last step!")
    if game.step == 1:
        return _("Fell at the first step!")
    return _("The glass broke at step %(step)s!", step=game.step)


def _headline_of_crossing(game: Game) -> str:
    if game.step == game.length:
        return _("Now for the last step!")
    if not game.is_fresh_attempt:
        return _headline_of_step_held(game.step - 1)
    if game.attempts == 1:
        return _("Take the first step")
    if game.step == 1:
        return _("Again, from the start")
    return _("Again, from step %(step)s", step=game.step)


def _headline_of_step_held(step: int) -> str:
    if step == 1:
        return _("The first step held!")
    return _("Step %(step)s held!", step=step)
