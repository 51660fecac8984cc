"""The records page, and resetting it."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...transfer import Transfer
from .. import clock, store
from ..links import transfer_link
from ..turns import ask_again, is_same_turn

blueprint = Blueprint("records", __name__)


@blueprint.get("/records")
def screen() -> str:
    player = store.load()
    return render_template(
        "records.html",
        records=player.records,
        streak=player.streak_on(clock.today()),
        link=transfer_link(Transfer(player.records, player.history)),
    )


@blueprint.get("/records/reset")
def confirm_reset() -> str:
    return render_template("reset.html", player=store.load())


@blueprint.post("/records/reset")
def reset() -> ResponseReturnValue:
    player = store.load()
    if not is_same_turn(player):
        ask_again("records.confirm_reset")
    store.save(player.reset(clock.today()))
    return redirect(url_for("records.screen", notice="reset"), 303)
