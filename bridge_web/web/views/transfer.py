"""What a link that moves records holds, and merging it."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from .. import clock, store
from ..links import transfer_or_404

blueprint = Blueprint("transfer", __name__)


@blueprint.get("/t/<path:token>")
def preview(token: str) -> str:
    transfer = transfer_or_404(token)
    return render_template(
        "transfer.html",
        token=token,
        records=transfer.records,
        streak=transfer.history.streak_on(clock.today()),
        days=len(transfer.history.dailies),
    )


@blueprint.post("/t/<path:token>")
def merge(token: str) -> ResponseReturnValue:
    # Merging is safe at any moment and any number of times, so this form has no turn.
    transfer = transfer_or_404(token)
    store.save(store.load().merge(transfer.records, transfer.history))
    return redirect(url_for("records.screen", notice="merged"), 303)
