"""The invitation that a challenge link opens, and accepting it."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...challenge import Challenge
from ...player import Offer, Player
from .. import links, nickname, sources, store, turns
from ..forms import NicknameForm
from ..presenters.scene import picture_of
from ..presenters.share import share_of
from ..presenters.stakes import stakes_of
from ..presenters.standings import standings_on
from ..presenters.today import Today, leads_to_today, today_for

blueprint = Blueprint("challenge", __name__)


@blueprint.get("/c/<glued:token>")
def invite(token: str) -> ResponseReturnValue:
    token = links.challenge_token_in(token)
    challenge = links.open_challenge(token)
    player = store.load().meet(challenge, sources.today())
    page = _render_invitation(player, challenge, token, nickname.form_for(player))
    # The page is drawn first, so that a request that fails sets no cookie.
    store.save_standings(player)
    return page


@blueprint.post("/c/<glued:token>")
def accept(token: str) -> ResponseReturnValue:
    token = links.challenge_token_in(token)
    challenge = links.open_challenge(token)
    today = sources.today()
    player = store.load().meet(challenge, today)
    if nickname.is_sent():
        has_played = player.entry(challenge.identity) is not None
        render = partial(_render_invitation, player, challenge, token) if has_played else None
        return nickname.rename(player, url_for(".invite", token=token, notice="named"), render)
    offer = player.offer(challenge, today)
    if _is_out_of_date(player, offer):
        return redirect(url_for(".invite", token=token, notice=turns.notice_of_refusal()), 303)
    player = player.accept(challenge, today, sources.new_game_id())
    store.save(player)
    if _has_day_turned(challenge, offer):
        return redirect(url_for("game.screen", notice="day-turned"), 303)
    return redirect(url_for("game.screen"), 303)


def _is_out_of_date(player: Player, offer: Offer) -> bool:
    if offer is Offer.CARRY_ON:
        # Carrying on replaces nothing, so no form is too old for it.
        return False
    offer_shown = request.form.get("offer", offer)
    is_unasked_practice = offer is Offer.PRACTICE and offer_shown != Offer.PRACTICE
    return is_unasked_practice or turns.is_stale(player.game_id)


def _has_day_turned(challenge: Challenge, offer: Offer) -> bool:
    """Whether a daily bridge no longer counts for its day, and the invitation did not say so."""
    is_past_daily = challenge.day is not None and offer is Offer.CHALLENGE
    return is_past_daily and request.form.get("offer") != Offer.CHALLENGE


def _is_behind_today(challenge: Challenge, offer: Offer, today: Today) -> bool:
    """Whether today's bridge is the invitation's main button, in place of the link's own."""
    if offer is Offer.CARRY_ON:
        return False
    if today.unfinished_day and offer is not Offer.PRACTICE:
        # Accepting would end the daily bridge that is under way, so going on with it comes first.
        return True
    if offer is Offer.CHALLENGE and not challenge.day:
        return False
    return leads_to_today(today, challenge.day)


def _render_invitation(player: Player, challenge: Challenge, token: str, form: NicknameForm) -> str:
    today = today_for(player)
    offer = player.offer(challenge, today.day)
    return render_template(
        "invite.html",
        challenge=challenge,
        token=token,
        form=form,
        offer=offer,
        today=today,
        leads_to_today=_is_behind_today(challenge, offer, today),
        is_newcomer=player.is_newcomer,
        scene=picture_of(challenge.game),
        stakes=None if offer is Offer.CARRY_ON else stakes_of(player),
        standings=standings_on(player, challenge.identity, sender=challenge.sender),
        share=share_of(player, challenge.identity, challenge.game),
    )
