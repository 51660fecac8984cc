"""The invitation that a challenge link opens, and accepting it."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...challenge import token_in
from ...player import Offer
from .. import session, sources
from ..forms import Form, NicknameForm, turn_away
from ..links import challenge_or_404
from ..presenters.daily import Stakes, Today
from ..presenters.page import render
from ..presenters.result import results_on
from ..presenters.scene import Scene

blueprint = Blueprint("challenge", __name__)


@blueprint.route("/c/<glued:token>", methods=["GET", "POST"])
def invite(token: str) -> ResponseReturnValue:
    challenge, token = challenge_or_404(token), token_in(token)
    player = session.load().meet(challenge)
    form, today = Form.load(player.game_id), Today(player)
    offer = player.offer(challenge, today.day)
    if form.validate_on_submit():
        shown = request.form.get("offer")
        is_unasked_practice = offer is Offer.PRACTICE and shown not in (offer, None)
        # Carrying on replaces nothing, so no form is too old for it.
        if offer is not Offer.CARRY_ON and (form.is_stale or is_unasked_practice):
            return turn_away(".invite", token=token)
        session.save(player.accept(challenge, today.day, sources.new_game_id()))
        has_day_turned = challenge.day and offer is Offer.CHALLENGE and shown != offer
        notice = "day-turned" if has_day_turned else None
        return redirect(url_for("game.screen", notice=notice), 303)
    session.save_tables(player)
    return render(
        "invite.html",
        challenge=challenge,
        token=token,
        form=form,
        offer=offer,
        today=today,
        scene=Scene(challenge.game, is_picture=True),
        stakes=Stakes(player) if player.under_way and offer is not Offer.CARRY_ON else None,
        naming=NicknameForm.handle(player, url_for(".invite", token=token, notice="named")),
        **results_on(player, challenge.identity, challenge.game, challenge.table[0]),
    )
