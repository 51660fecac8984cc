"""The invitation that a challenge link opens, and accepting it."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...challenge import token_in
from ...player import Offer
from .. import clock, store
from ..beginning import begin, new_game_id
from ..links import challenge_or_404
from ..sharing import Share
from ..turns import ask_again, is_same_game

blueprint = Blueprint("challenge", __name__)


@blueprint.get("/c/<path:token>")
def invite(token: str) -> str:
    challenge, player, today = challenge_or_404(token), store.load(), clock.today()
    first = player.history.result(challenge.identity)
    return render_template(
        "invite.html",
        challenge=challenge,
        token=token_in(token),
        player=player,
        today=today,
        offer=player.offer(challenge, today),
        share=first and Share.of(challenge.identity, challenge.game, first, player.history),
    )


@blueprint.post("/c/<path:token>")
def accept(token: str) -> ResponseReturnValue:
    challenge, player, today = challenge_or_404(token), store.load(), clock.today()
    offer, shown = player.offer(challenge, today), request.form.get("offer")
    # Carrying on replaces nothing, so no form is too old for it.
    is_unasked_practice = offer is Offer.PRACTICE and shown not in (offer, None)
    if offer is not Offer.CARRY_ON and (not is_same_game(player) or is_unasked_practice):
        ask_again("challenge.invite", token=token_in(token))
    has_day_turned = challenge.day and offer is Offer.CHALLENGE and shown != offer
    notice = "day-turned" if has_day_turned else None
    return begin(player.accept(challenge, today, new_game_id()), notice)
