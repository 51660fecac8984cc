"""Static files. Their path changes whenever they do, so a browser may keep them for good."""

import mimetypes
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, current_app, request
from flask_compress import Compress


def init_app(app: Flask) -> None:
    # Windows may call a script text/plain, and a browser would then refuse to run it.
    mimetypes.add_type("text/javascript", ".js")
    Compress(app)
    # Flask runs these functions in reverse order, so this one comes before compression.
    app.after_request(_prepare_file)


def version_of(folder: Path) -> str:
    digest = sha256()
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def current_version() -> str:
    return str(current_app.static_url_path).removeprefix("/static/")


def _prepare_file(response: Response) -> Response:
    if request.endpoint != "static" or response.status_code != 200:
        return response
    # Flask-Compress would stream the file inside this request's context, which hangs Tornado.
    # So the file is read whole here, and closed.
    response.direct_passthrough = False
    response.make_sequence()
    response.close()
    if not current_app.debug:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
