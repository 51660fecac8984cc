"""The invitation that a challenge link opens, and accepting it."""

from datetime import date

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ...challenge import Challenge
from ...player import Player
from .. import clock, store
from ..beginning import begin
from ..links import challenge_or_404
from ..turns import require_same_game

blueprint = Blueprint("challenge", __name__)


@blueprint.get("/c/<token>")
def invite(token: str) -> str:
    challenge, player = challenge_or_404(token), store.load()
    is_daily = _daily_go(challenge, player) is not None
    return render_template("invite.html", challenge=challenge, player=player, is_daily=is_daily)


@blueprint.post("/c/<token>")
def accept(token: str) -> ResponseReturnValue:
    challenge, player = challenge_or_404(token), store.load()
    require_same_game(player)
    return begin(player, challenge.game, _daily_go(challenge, player), rival=challenge.score)


def _daily_go(challenge: Challenge, player: Player) -> date | None:
    """A link to today's daily bridge is today's go. Otherwise it would be a rehearsal."""
    today = clock.today()
    return today if challenge.day == today and player.may_start_daily(today) else None
