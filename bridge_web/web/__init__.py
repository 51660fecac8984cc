"""Everything that knows Flask. This module puts the app together."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from flask import Flask, request
from jinja2 import StrictUndefined

from ..seal import Seal
from . import assets, i18n, links, security, session
from .presenters import page
from .views import challenge, daily, errors, game, records, site

DEFAULTS: dict[str, Any] = {
    "SESSION_COOKIE_NAME": "bridge_web",
    "SESSION_COOKIE_SAMESITE": "Lax",
    "PERMANENT_SESSION_LIFETIME": timedelta(days=366),
    "WTF_CSRF_TIME_LIMIT": None,  # a page left open overnight must still work
    "WTF_I18N_ENABLED": False,  # every form message is ours
    "COMPRESS_ALGORITHM": ["br", "gzip"],
    "COMPRESS_BR_LEVEL": 5,  # the lowest that beats gzip on these pages
}


class App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        # Flask would log the path, which may be a player's link.
        self.logger.error("Exception in %s", request.endpoint, exc_info=exc_info)


def build_app(settings: Mapping[str, Any]) -> App:
    # An installed package holds the templates and static files; a checkout has them beside it.
    package = Path(__file__).parent.parent
    home = package if (package / "templates").is_dir() else package.parent
    app = App(
        "bridge_web",
        template_folder=home / "templates",
        static_folder=home / "static",
        static_url_path=f"/static/{assets.version_of(home / 'static')}",
    )
    keys = [settings["SECRET_KEY"], *settings["SECRET_KEY_FALLBACKS"]]
    # Flask-WTF does not know about fallbacks, but takes a list whose last key signs.
    app.config.update(DEFAULTS, WTF_CSRF_SECRET_KEY=keys[::-1])
    app.config.update({"SESSION_COOKIE_SECURE": settings["BEHIND_TLS_PROXY"], **settings})
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    # Merging would redirect to an address built from the request's own Host header.
    app.url_map.merge_slashes = False
    app.url_map.strict_slashes = False  # /records/ is /records
    app.session_interface = session.CookieSessions()
    for purpose in "game", "standings", "link", "transfer":
        app.extensions[f"{purpose}_seal"] = Seal(keys, purpose)
    for part in assets, i18n, links, security, page:
        part.init_app(app)
    for view in game, daily, challenge, records, site, errors:
        app.register_blueprint(view.blueprint)
    return app
