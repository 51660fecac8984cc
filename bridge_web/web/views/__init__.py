"""One blueprint for each screen. None imports another: what they share is one folder up."""

from flask import Flask

from . import challenge, errors, play, records, site, start


def init_app(app: Flask) -> None:
    for module in (play, start, challenge, records, site, errors):
        app.register_blueprint(module.blueprint)
