"""What a request passes before any view, and the headers that every response gets."""

import re
from collections.abc import Iterable
from string import punctuation
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, abort, request
from werkzeug.exceptions import SecurityError
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.wsgi import host_is_trusted  # type: ignore[attr-defined]  # its documented home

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


def init_app(app: Flask) -> None:
    is_proxied = app.config["BEHIND_TLS_PROXY"]
    inner = ProxyFix(app.wsgi_app, x_for=0, x_proto=0, x_host=is_proxied, x_prefix=is_proxied)

    def tidied(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_proxied:
            environ["wsgi.url_scheme"] = "https"
        # A prefix such as "//example.org" would lead every redirect off the site.
        if not re.fullmatch(r"(?a)(/[\w.~-]+)*/?", environ.get("HTTP_X_FORWARDED_PREFIX", "")):
            del environ["HTTP_X_FORWARDED_PREFIX"]
        # Routing refuses a malformed host, and a platform's probe may send anything.
        if environ.get("PATH_INFO") == "/healthz":
            environ["HTTP_HOST"] = "localhost"
        environ.pop("HTTP_RANGE", None)  # Flask-Compress would compress the part alone
        # Werkzeug fails on a query whose raw bytes are not UTF-8, but not on escaped ones.
        query = environ.get("QUERY_STRING", "")
        environ["QUERY_STRING"] = quote(query, safe=punctuation, encoding="latin-1")
        return inner(environ, start_response)

    app.wsgi_app = tidied  # type: ignore[method-assign]  # Flask's documented way to add middleware
    # Werkzeug silently cuts a chunked body at this limit. The extra byte gives that away.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_SIZE + 1
    app.before_request(_refuse_unusable_body)
    # Flask's own check minds letter case, cannot match an IPv6 address and spares no route.
    if hosts := app.config["TRUSTED_HOSTS"]:
        names = [_host_name(host) for host in ([hosts] if isinstance(hosts, str) else hosts)]
        app.config["TRUSTED_HOSTS"] = None
        app.before_request(lambda: _refuse_other_hosts(names))
    app.after_request(_add_headers)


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
    if not (request.endpoint == "site.health" or name in trusted or host_is_trusted(name, trusted)):
        raise SecurityError


def _add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    if "Cache-Control" not in response.headers:  # all but static files
        # Unlike no-cache, no-store makes Back fetch the current game.
        response.headers.update({"Cache-Control": "no-store", "Vary": "Cookie, Accept-Language"})
    return response
