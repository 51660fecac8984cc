"""What every response gets: security headers, a cache policy and compression."""

from flask import Flask, Response
from flask_compress import Compress

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def init_app(app: Flask) -> None:
    Compress(app)
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    response.headers.extend(SECURITY_HEADERS)
    # Unlike no-cache, no-store makes Back fetch the current game.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
