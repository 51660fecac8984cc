"""다리 건너기, the glass-bridge game. `create_app` is the only public name."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask

from . import assets, i18n, intake, responses, settings, store, views
from .seal import Seal

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """Return the WSGI app. `config` overrides the environment and the defaults."""
    app = Flask(__name__, template_folder=_folder("templates"), static_folder=None)
    app.config.update(settings.load(config or {}))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    # Merging would redirect to an address built from the request's own Host header.
    app.url_map.merge_slashes = False

    keys = [app.config["SECRET_KEY"], *app.config["SECRET_KEY_FALLBACKS"]]
    store.init_app(app, Seal(keys, "game"))
    views.init_app(app, Seal(keys, "link"))
    assets.init_app(app, _folder("static"))
    i18n.init_app(app)
    intake.init_app(app)
    responses.init_app(app)
    return app


def _folder(name: str) -> Path:
    # An installed package holds these folders; a checkout has them beside it.
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
