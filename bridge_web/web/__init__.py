"""Everything that knows Flask. This module puts the app together."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask

from ..seal import Seal
from . import assets, cookies, i18n, links, security, typed_play
from .presenters import page
from .views import challenge, daily, errors, game, records, site

DEFAULTS: dict[str, Any] = {
    "SESSION_COOKIE_NAME": "bridge_web",
    "SESSION_COOKIE_SAMESITE": "Lax",
    "PERMANENT_SESSION_LIFETIME": cookies.KEPT_FOR,
    # A page that was left open overnight must still work.
    "WTF_CSRF_TIME_LIMIT": None,
    # The strict check refuses browsers that send no referrer. Tokens and SameSite do without it.
    "WTF_CSRF_SSL_STRICT": False,
    # Every form message is our own, so WTForms' translations are not needed.
    "WTF_I18N_ENABLED": False,
    "COMPRESS_ALGORITHM": ["br", "gzip"],
    # The default level does not beat gzip on these pages, and higher ones are much slower.
    "COMPRESS_BR_LEVEL": 6,
}


def build_app(settings: Mapping[str, Any]) -> Flask:
    home = _folder_of_templates_and_static()
    app = Flask(
        "bridge_web",
        template_folder=home / "templates",
        static_folder=home / "static",
        static_url_path=f"/static/{assets.version_of(home / 'static')}",
    )
    app.config.update(DEFAULTS)
    _use_keys(app, [settings["SECRET_KEY"], *settings["SECRET_KEY_FALLBACKS"]])
    app.config["SESSION_COOKIE_SECURE"] = settings["BEHIND_TLS_PROXY"]
    app.config.update(settings)

    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    # Merging slashes would redirect to an address built from the request's own Host header.
    app.url_map.merge_slashes = False
    # This makes /records/ the same page as /records.
    app.url_map.strict_slashes = False
    app.session_interface = cookies.SessionInterface()

    assets.init_app(app)
    i18n.init_app(app)
    links.init_app(app)
    security.init_app(app)
    typed_play.init_app(app)
    # This comes after typed play is noted, so that a refused token does not close it.
    security.protect_forms(app)
    page.init_app(app)

    app.register_blueprint(game.blueprint)
    app.register_blueprint(daily.blueprint)
    app.register_blueprint(challenge.blueprint)
    app.register_blueprint(records.blueprint)
    app.register_blueprint(site.blueprint)
    app.register_blueprint(errors.blueprint)
    return app


def _folder_of_templates_and_static() -> Path:
    """An installed package holds the two folders, and a checkout has them beside the package."""
    package = Path(__file__).parent.parent
    if (package / "templates").is_dir():
        return package
    return package.parent


def _use_keys(app: Flask, keys: list[str]) -> None:
    """The first key is the current one, and the rest are retired."""
    # Flask-WTF does not know about retired keys, but it takes a list whose last key signs.
    app.config["WTF_CSRF_SECRET_KEY"] = list(reversed(keys))
    app.extensions["game_seal"] = Seal(keys, "game")
    app.extensions["standings_seal"] = Seal(keys, "standings")
    app.extensions["current_standings_seal"] = Seal(keys[:1], "standings")
    app.extensions["link_seal"] = Seal(keys, "link")
    app.extensions["transfer_seal"] = Seal(keys, "transfer")
