"""What a request passes before any view: the proxy's headers, its body, its host and CSRF."""

import re
from collections.abc import Iterable
from string import punctuation
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, abort, request
from flask_wtf import CSRFProtect
from werkzeug.exceptions import SecurityError
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.wsgi import host_is_trusted  # type: ignore[attr-defined]  # its documented home

MAX_BODY_SIZE = 16 * 1024


def init_app(app: Flask) -> None:
    wrapped = _tidied(app.wsgi_app)
    if app.config["BEHIND_TLS_PROXY"]:
        wrapped = _behind_tls_proxy(wrapped)
    # Replacing this method is Flask's documented way to add middleware.
    app.wsgi_app = wrapped  # type: ignore[method-assign, assignment]
    # Werkzeug silently cuts a chunked body at this limit. The extra byte gives that away.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_SIZE + 1
    app.before_request(_refuse_unusable_body)
    # Flask's own check minds letter case, cannot match an IPv6 address and spares no route.
    if hosts := app.config["TRUSTED_HOSTS"]:
        names = [_host_name(host) for host in ([hosts] if isinstance(hosts, str) else hosts)]
        app.config["TRUSTED_HOSTS"] = None
        app.before_request(lambda: _refuse_other_hosts(names))
    CSRFProtect(app)


def _refuse_unusable_body() -> None:
    body = request.get_data()
    if len(body) > MAX_BODY_SIZE:
        abort(413)
    # No form takes an upload, and a part with no name is no field.
    is_multipart = request.mimetype == "multipart/form-data"
    if is_multipart and (b"filename" in body.lower() or None in request.form):
        abort(400)


def _host_name(host: str) -> str:
    return re.sub(r":\d*$", "", host.lower())


def _refuse_other_hosts(trusted: list[str]) -> None:
    name = _host_name(request.host)
    if request.endpoint != "site.health" and not (
        name in trusted or host_is_trusted(name, trusted)
    ):
        raise SecurityError


def _tidied(app: WSGIApplication) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Routing refuses a malformed host, and a platform's probe may send anything.
        if environ.get("PATH_INFO") == "/healthz":
            environ["HTTP_HOST"] = "localhost"
        # Werkzeug fails on a query whose raw bytes are not UTF-8, but not on escaped ones.
        query = environ.get("QUERY_STRING", "")
        environ["QUERY_STRING"] = quote(query, safe=punctuation, encoding="latin-1")
        return app(environ, start_response)

    return wrapped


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
