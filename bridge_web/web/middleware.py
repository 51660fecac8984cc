"""What a request passes before any view: the proxy's headers, the size limit and CSRF."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, abort, request
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

MAX_BODY_SIZE = 16 * 1024


def init_app(app: Flask) -> None:
    if app.config["BEHIND_TLS_PROXY"]:
        # Replacing this method is Flask's documented way to add middleware.
        app.wsgi_app = _behind_tls_proxy(app.wsgi_app)  # type: ignore[method-assign, assignment]
    # Werkzeug silently cuts a chunked body at this limit. The extra byte gives that away.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_SIZE + 1
    app.before_request(_refuse_large_body)
    CSRFProtect(app)


def _refuse_large_body() -> None:
    if len(request.get_data()) > MAX_BODY_SIZE:
        abort(413)


def _behind_tls_proxy(app: WSGIApplication) -> WSGIApplication:
    trusting = ProxyFix(app, x_for=0, x_proto=0, x_host=1, x_prefix=1)

    def proxied(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.url_scheme"] = "https"
        # A prefix such as "//example.org" would lead every redirect off the site.
        prefix = environ.get("HTTP_X_FORWARDED_PREFIX", "")
        if not re.fullmatch(r"(/[\w.~-]+)*/?", prefix, re.ASCII):
            del environ["HTTP_X_FORWARDED_PREFIX"]
        return trusting(environ, start_response)

    return proxied
