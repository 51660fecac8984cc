"""The files in static/, served from memory at addresses that change with their content."""

import gzip
import mimetypes
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any, Self

import brotli
from flask import Flask, Response, abort, request, url_for

# The system's own table cannot be trusted with these: Windows may call a script text/plain.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class Asset:
    address: str
    media_type: str
    content: bytes
    compressed: dict[str, bytes]  # by encoding, the best first

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        path = PurePosixPath(name)
        media_type = MEDIA_TYPES.get(path.suffix) or mimetypes.guess_type(name)[0]
        packed = {}
        if media_type and media_type.startswith(("text/", "image/svg", "application/json")):
            packed = {"br": brotli.compress(content), "gzip": gzip.compress(content, mtime=0)}
        return cls(
            str(path.with_stem(f"{path.stem}.{sha256(content).hexdigest()[:10]}")),
            media_type or "application/octet-stream",
            content,
            {encoding: body for encoding, body in packed.items() if len(body) < len(content)},
        )


def is_from_script() -> bool:
    """Whether the request asks for the next screen at once, as queue.js does."""
    return request.headers.get("Prefer") == "return=representation"


def init_app(app: Flask, folder: Path) -> None:
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    by_name = {
        name: Asset.of(name, path.read_bytes()) for name, path in files.items() if path.is_file()
    }
    by_address = {asset.address: asset for asset in by_name.values()}

    version = sha256("".join(by_address).encode()).hexdigest()[:10]

    @app.context_processor
    def add_version() -> dict[str, object]:
        # The script draws answers into the page that it has, with that page's styles.
        has_files = request.headers.get("Bridge-Assets") == version
        return {
            "assets_version": version,
            "has_files": has_files,
            "is_script_outdated": is_from_script() and not has_files,
        }

    @app.url_defaults
    def add_hash(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["filename"] = by_name[values["filename"]].address

    @app.template_global()
    def static_urls(pattern: str, names: list[str]) -> list[str]:
        """`url_for` each name. Remembered, as a play screen names a dozen files at every move."""
        return remembered_urls(request.script_root, pattern, *names)

    @lru_cache
    def remembered_urls(script_root: str, pattern: str, *names: str) -> list[str]:
        return [url_for("static", filename=pattern.format(name)) for name in names]

    @app.get("/static/<path:filename>")
    def static(filename: str) -> Response:
        asset = by_address.get(filename) or abort(404)
        response = Response(asset.content, mimetype=asset.media_type)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if encoding := request.accept_encodings.best_match(asset.compressed):
            response.data, response.content_encoding = asset.compressed[encoding], encoding
        return response
