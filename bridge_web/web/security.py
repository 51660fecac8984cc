"""What a request must pass before any view, and the headers that every response gets."""

import logging
import re
from io import BytesIO

from flask import Flask, Response, abort, current_app, has_request_context, request
from flask_wtf import CSRFProtect
from werkzeug.exceptions import SecurityError
from werkzeug.wsgi import host_is_trusted  # type: ignore[attr-defined]  # its documented home

from . import routes
from .advice import Advice
from .middleware import BehindTlsProxy, TidyRequest

MAX_BODY_SIZE = 16 * 1024
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}

csrf = CSRFProtect()


def init_app(app: Flask) -> None:
    advice = Advice()
    app.extensions["advice"] = advice
    # Replacing `wsgi_app` is Flask's documented way to add middleware, but mypy objects to it.
    if app.config["BEHIND_TLS_PROXY"]:
        app.wsgi_app = BehindTlsProxy(app.wsgi_app, advice)  # type: ignore[method-assign]
    else:
        app.before_request(_notice_a_tls_proxy)
    app.wsgi_app = TidyRequest(app.wsgi_app)  # type: ignore[method-assign]

    # Flask's own check minds letter case and refuses the health check, so ours takes the list.
    app.extensions["trusted_hosts"] = [host_name(host) for host in app.config["TRUSTED_HOSTS"]]
    app.config["TRUSTED_HOSTS"] = None

    app.before_request(_refuse_large_body)
    app.before_request(_refuse_what_no_form_of_the_game_sends)
    app.before_request(_refuse_other_hosts)
    app.after_request(_add_headers)
    logging.getLogger(app.name).addFilter(_keep_the_path_out)


def protect_forms(app: Flask) -> None:
    csrf.init_app(app)
    app.before_request(_always_protect_the_game)


def _always_protect_the_game() -> None:
    """An owner may turn off the default check for views of their own. The game's keep it."""
    config = current_app.config
    is_unchecked = config["WTF_CSRF_ENABLED"] and not config["WTF_CSRF_CHECK_DEFAULT"]
    if is_unchecked and request.endpoint and routes.is_games_request():
        csrf.protect()


def largest_body(app: Flask) -> int:
    """The most bytes that any route takes."""
    return max(MAX_BODY_SIZE, int(app.config["MAX_CONTENT_LENGTH"] or 0))


def _refuse_large_body() -> None:
    limit = current_app.config["MAX_CONTENT_LENGTH"]
    if limit is None or routes.is_games_request():
        limit = MAX_BODY_SIZE
    # Werkzeug silently cuts a chunked body at its limit. The extra byte gives that away.
    request.max_content_length = limit + 1
    size = request.content_length
    if size is None:
        body = request.stream.read()
        size = len(body)
        # The view reads the body from here, in whichever way it likes.
        request.stream = BytesIO(body)
    if size > limit:
        abort(413)


def _refuse_what_no_form_of_the_game_sends() -> None:
    if not routes.is_games_request():
        return
    has_nameless_field = None in request.form
    if request.files or has_nameless_field:
        abort(400)


def _refuse_other_hosts() -> None:
    trusted = current_app.extensions["trusted_hosts"]
    if not trusted or request.endpoint == "site.health":
        return
    name = host_name(request.host)
    if name not in trusted and not host_is_trusted(name, trusted):
        current_app.extensions["advice"].give(
            "Refused a host name with a 400. If it is yours, add it to BRIDGE_WEB_TRUSTED_HOSTS.",
            request.host,
        )
        raise SecurityError


def _notice_a_tls_proxy() -> None:
    scheme = request.headers.get("X-Forwarded-Proto", "")
    if "https" in scheme.lower():
        current_app.extensions["advice"].give(
            "X-Forwarded-Proto names HTTPS, but links and cookies are made for HTTP. "
            "If the game is behind your proxy, set BRIDGE_WEB_BEHIND_TLS_PROXY=true.",
            scheme,
        )


def host_name(host: str) -> str:
    """The host in lower case, without its port."""
    return re.sub(r":\d*$", "", host.lower())


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    # Static files have said how long they keep, and nothing else may be kept at all.
    if "Cache-Control" not in response.headers:
        # Unlike no-cache, no-store makes the Back button fetch the current game.
        response.headers["Cache-Control"] = "no-store"
        response.vary.update(["Cookie", "Accept-Language"])
    return response


def _keep_the_path_out(record: logging.LogRecord) -> bool:
    """Flask logs an exception with its path, which may be a player's link."""
    if record.exc_info and has_request_context() and request.path != "/":
        record.msg = record.getMessage().replace(request.path, str(request.endpoint))
        record.args = ()
    return True
