"""One blueprint for each screen. None imports another: what they share is one folder up."""

from flask import Flask

from . import challenge, daily, errors, play, records, site, start, transfer


def init_app(app: Flask) -> None:
    for module in (play, start, daily, challenge, records, transfer, site, errors):
        app.register_blueprint(module.blueprint)
