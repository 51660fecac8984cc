"""The files in static/, served from memory at addresses that change with their content."""

from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort, request

# The system's own table cannot be trusted: Windows may call a script text/plain.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def init_app(app: Flask, folder: Path) -> None:
    addresses: dict[str, str] = {}
    contents: dict[str, bytes] = {}
    for path in folder.iterdir():
        if path.suffix in MEDIA_TYPES:
            content = path.read_bytes()
            address = f"{path.stem}.{sha256(content).hexdigest()[:10]}{path.suffix}"
            addresses[path.name] = address
            contents[address] = content

    @app.get("/static/<address>")
    def asset(address: str) -> Response:
        if address not in contents:
            abort(404)
        return Response(
            contents[address],
            mimetype=MEDIA_TYPES[Path(address).suffix],
            headers={"Cache-Control": "public, max-age=31536000, immutable"},
        )

    @app.template_global()
    def asset_url(name: str) -> str:
        return f"{request.script_root}/static/{addresses[name]}"
