"""The records page, resetting it, and merging a link that moves records."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from .. import links, sources, store, turns
from ..presenters.distribution import distribution_of
from ..presenters.in_app import in_app_browser
from ..presenters.today import today_for

blueprint = Blueprint("records", __name__)


@blueprint.get("/records")
def screen() -> ResponseReturnValue:
    player = store.load()
    # A cookie that cannot be read gives an empty player too, who has nothing to move.
    can_move = not player.is_newcomer or bool(player.profile.name.text)
    link = links.link_to_transfer(player.transfer) if can_move else None
    return render_template(
        "records.html",
        records=player.records,
        is_under_way=player.under_way is not None,
        today=today_for(player),
        distribution=distribution_of(player.history, sources.today()),
        can_move=can_move,
        link=link,
        in_app=in_app_browser(link) if link and player.records.played else None,
    )


@blueprint.get("/records/reset")
def confirm_reset() -> ResponseReturnValue:
    player = store.load()
    return render_template("reset.html", turn=player.turn)


@blueprint.post("/records/reset")
def reset() -> ResponseReturnValue:
    player = store.load()
    if turns.is_stale(player.turn):
        return redirect(url_for(".confirm_reset", notice=turns.notice_of_refusal()), 303)
    store.save(player.reset())
    return redirect(url_for(".screen", notice="reset"), 303)


@blueprint.get("/t/<glued:token>")
def preview_merge(token: str) -> ResponseReturnValue:
    token = links.transfer_token_in(token)
    transfer = links.open_transfer(token)
    player = store.load()
    merged = player.merge(transfer)
    return render_template(
        "transfer.html",
        token=token,
        turn=player.game_id,
        records=merged.records,
        games=transfer.records.played,
        days=len(transfer.history.goes),
        streak=merged.streak_on(sources.today()),
        makes_practice=merged.play != player.play,
        shares_a_bridge=player.history.shares_a_bridge_with(transfer.history),
        # A link that brings no game is this browser's own, or has been merged already.
        leaves_friends=transfer.has_friends and merged.records != player.records,
    )


@blueprint.post("/t/<glued:token>")
def merge(token: str) -> ResponseReturnValue:
    token = links.transfer_token_in(token)
    transfer = links.open_transfer(token)
    player = store.load()
    merged = player.merge(transfer)
    # An old form will do, unless it gave no warning that the game under way becomes practice.
    makes_practice = merged.play != player.play
    if makes_practice and turns.is_stale(player.game_id):
        notice = turns.notice_of_refusal()
        return redirect(url_for(".preview_merge", token=token, notice=notice), 303)
    store.save(merged)
    return redirect(url_for(".screen", notice="merged"), 303)
