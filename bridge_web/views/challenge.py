"""Challenge links: making one, the invitation, and accepting it."""

from datetime import date

from flask import Blueprint, abort, current_app, render_template, url_for
from flask.typing import ResponseReturnValue

from .. import clock, store
from ..challenge import Challenge
from ..player import Play, Player
from .start import begin
from .turns import require_turn

blueprint = Blueprint("challenge", __name__)


def link_to(play: Play) -> str:
    token = Challenge.after(play.game, play.day).to_token(current_app.extensions["link_seal"])
    return url_for("challenge.invite", token=token, _external=True)


@blueprint.get("/c/<token>")
def invite(token: str) -> str:
    challenge, player = _open(token), store.load()
    is_daily = _daily_go(challenge, player) is not None
    return render_template("invite.html", challenge=challenge, player=player, is_daily=is_daily)


@blueprint.post("/c/<token>")
def accept(token: str) -> ResponseReturnValue:
    challenge, player = _open(token), store.load()
    require_turn(player.game_id)
    return begin(player, challenge.game, _daily_go(challenge, player), rival=challenge.score)


def _open(token: str) -> Challenge:
    try:
        return Challenge.from_token(token, current_app.extensions["link_seal"])
    except ValueError:
        abort(404)


def _daily_go(challenge: Challenge, player: Player) -> date | None:
    """A link to today's daily bridge is today's go. Otherwise it would be a rehearsal."""
    today = clock.today()
    return today if challenge.day == today and player.may_start_daily(today) else None
