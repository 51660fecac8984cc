"""Static files: Flask's own route, under a path that changes with them, so they keep for good."""

import mimetypes
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, current_app, request
from flask_compress import Compress


def version_of(folder: Path) -> str:
    contents = (path.name.encode() + path.read_bytes() for path in sorted(folder.rglob("*.*")))
    return sha256(b"".join(contents)).hexdigest()[:10]


def init_app(app: Flask) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which stops modules
    Compress(app)
    app.after_request(_prepare_file)  # registered after Compress, so it runs before it


def _prepare_file(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code == 200:
        # Flask-Compress would stream it inside this request's context, and that hangs Tornado.
        response.direct_passthrough = False
        response.make_sequence()
        response.close()  # the file, which has now been read
        if not current_app.debug:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
