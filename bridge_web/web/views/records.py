"""The records page, resetting it, and merging a link that moves records."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from ...transfer import Transfer
from .. import session, sources
from ..forms import Form, turn_away
from ..links import transfer_link, transfer_or_404
from ..presenters.daily import Today
from ..presenters.page import render

blueprint = Blueprint("records", __name__)


@blueprint.get("/records")
def screen() -> ResponseReturnValue:
    player = session.load()
    link = transfer_link(Transfer(player.records, player.history, player.profile))
    return render("records.html", records=player.records, today=Today(player), link=link)


@blueprint.route("/records/reset", methods=["GET", "POST"])
def reset() -> ResponseReturnValue:
    player = session.load()
    form = Form.load(player.turn)
    if form.is_stale:
        return turn_away(".reset")
    if form.validate_on_submit():
        session.save(player.reset(sources.today()))
        return redirect(url_for(".screen", notice="reset"), 303)
    return render("reset.html", form=form)


@blueprint.route("/t/<glued:token>", methods=["GET", "POST"])
def merge(token: str) -> ResponseReturnValue:
    (transfer, token), player = transfer_or_404(token), session.load()
    form = Form.load(player.game_id)
    merged = player.merge(transfer.records, transfer.history, transfer.profile)
    makes_practice = merged.play != player.play
    if form.is_stale and makes_practice:  # its page did not say so. Otherwise any form will do.
        return turn_away(".merge", token=token)
    if form.validate_on_submit():
        session.save(merged)
        return redirect(url_for(".screen", notice="merged"), 303)
    return render(
        "transfer.html",
        form=form,
        token=token,
        records=transfer.records,
        days=len(transfer.history.dailies),
        streak=transfer.history.streak_on(sources.today()),
        makes_practice=makes_practice,
    )
