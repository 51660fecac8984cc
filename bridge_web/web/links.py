"""Challenge links, to and from their addresses."""

from flask import Flask, abort, current_app, url_for

from ..challenge import Challenge
from ..seal import Seal


def init_app(app: Flask, seal: Seal) -> None:
    app.extensions["link_seal"] = seal


def challenge_link(challenge: Challenge) -> str:
    token = challenge.to_token(current_app.extensions["link_seal"])
    return url_for("challenge.invite", token=token, _external=True)


def challenge_or_404(token: str) -> Challenge:
    try:
        return Challenge.from_token(token, current_app.extensions["link_seal"])
    except ValueError:
        abort(404)
