"""The records page, and resetting it."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...game import MAX_LENGTH, MIN_LENGTH, Rule
from ...score import average_attempts
from .. import clock, store
from ..turns import require_same_turn

blueprint = Blueprint("records", __name__)


@blueprint.get("/records")
def screen() -> str:
    records = store.load().records
    return render_template(
        "records.html",
        records=records,
        streak=records.streak_on(clock.today()),
        bests={rule: records.bests_under(rule) for rule in Rule},
        averages={n: average_attempts(n) for n in range(MIN_LENGTH, MAX_LENGTH + 1)},
    )


@blueprint.get("/records/reset")
def confirm_reset() -> str:
    return render_template("reset.html", player=store.load())


@blueprint.post("/records/reset")
def reset() -> ResponseReturnValue:
    player = store.load()
    require_same_turn(player)
    store.save(replace(player, records=player.records.reset(clock.today())))
    return redirect(url_for("records.screen", notice="reset"), 303)
