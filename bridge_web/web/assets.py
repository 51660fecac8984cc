"""Static files. Their path changes whenever they do, so a browser may keep them for good."""

import mimetypes
from datetime import timedelta
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, current_app, request
from flask_compress import Compress

from . import routes

FILE_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
KEPT_FOR = timedelta(days=365)


def init_app(app: Flask) -> None:
    # Windows may have a wrong type in its registry, and a browser would then refuse the file.
    for suffix, file_type in FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    Compress(app)
    # Flask runs these functions in reverse order, so this one comes before compression.
    app.after_request(_prepare_file)
    app.after_request(_let_file_be_kept)


def version_of(folder: Path) -> str:
    digest = sha256()
    files = [path for path in folder.rglob("*") if path.is_file()]
    for path in sorted(files):
        digest.update(path.name.encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def current_version() -> str:
    return str(current_app.static_url_path).removeprefix("/static/")


def _let_file_be_kept(response: Response) -> Response:
    """`SEND_FILE_MAX_AGE_DEFAULT` would also reach an owner's `send_file` of something private."""
    is_file = request.endpoint == "static" and response.status_code in (200, 304)
    if is_file and not current_app.debug and response.cache_control.max_age is None:
        response.headers["Cache-Control"] = f"public, max-age={KEPT_FOR.total_seconds():.0f}"
    return response


def _prepare_file(response: Response) -> Response:
    if request.endpoint not in routes.FILE_ENDPOINTS or response.status_code != 200:
        return response
    # Flask-Compress would stream the file and never close it, whichever of its settings are used.
    # So the file is read whole here, and closed.
    response.direct_passthrough = False
    response.make_sequence()
    response.close()
    return response
