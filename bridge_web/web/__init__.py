"""Everything that knows Flask. This module puts the app together."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeAlias

from flask import Flask
from jinja2 import StrictUndefined

from ..seal import Seal
from . import assets, i18n, links, middleware, notices, responses, scene, store, views

App: TypeAlias = Flask

DEFAULTS: dict[str, Any] = {
    "SESSION_COOKIE_NAME": "bridge_web",
    "SESSION_COOKIE_SAMESITE": "Lax",
    "PERMANENT_SESSION_LIFETIME": timedelta(days=366),
    # A page left open overnight must still work.
    "WTF_CSRF_TIME_LIMIT": None,
    # The referrer check refuses browsers that send none. Tokens and SameSite do its job.
    "WTF_CSRF_SSL_STRICT": False,
    # Every form message is ours, so Flask-WTF has nothing to translate.
    "WTF_I18N_ENABLED": False,
    "COMPRESS_ALGORITHM": ["br", "gzip"],
    "COMPRESS_BR_LEVEL": 5,  # the lowest that beats gzip on these pages
    # Pages are never cached and assets never change, so nothing is revalidated.
    "COMPRESS_EVALUATE_CONDITIONAL_REQUEST": False,
}


def build_app(settings: Mapping[str, Any]) -> App:
    app = Flask("bridge_web", template_folder=_folder("templates"), static_folder=None)
    keys = [settings["SECRET_KEY"], *settings["SECRET_KEY_FALLBACKS"]]
    app.config.update(
        DEFAULTS,
        SESSION_COOKIE_SECURE=settings["BEHIND_TLS_PROXY"],
        # Flask-WTF does not know about fallbacks, but takes a list whose last key signs.
        WTF_CSRF_SECRET_KEY=keys[::-1],
    )
    app.config.update(settings)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    for helper in (scene.lay_out, scene.position):
        app.add_template_global(helper)
    # Merging would redirect to an address built from the request's own Host header.
    app.url_map.merge_slashes = False
    app.url_map.strict_slashes = False  # /records/ is /records

    store.init_app(app, Seal(keys, "game"))
    links.init_app(app, Seal(keys, "link"), Seal(keys, "transfer"))
    assets.init_app(app, _folder("static"))
    i18n.init_app(app)
    notices.init_app(app)
    middleware.init_app(app)
    responses.init_app(app)
    views.init_app(app)
    return app


def _folder(name: str) -> Path:
    # An installed package holds these folders; a checkout has them beside it.
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name
