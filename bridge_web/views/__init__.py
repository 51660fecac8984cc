"""Each view loads the player, validates, applies one rule, saves and redirects."""

from flask import Flask

from ..seal import Seal
from . import challenge, errors, play, records, site, start


def init_app(app: Flask, link_seal: Seal) -> None:
    app.extensions["link_seal"] = link_seal
    app.add_template_global(enumerate)
    for module in (play, start, challenge, records, site, errors):
        app.register_blueprint(module.blueprint)
