import gzip
import re
from hashlib import sha256
from pathlib import Path

import brotli
import pytest
from flask import Flask, url_for

from bridge_web.web import assets

from ..support.weight import cold_visit, size_of

STATIC = Path(__file__).parents[2] / "static"
NAMES = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*"))


def address_of(app, name):
    with app.test_request_context():
        return url_for("static", filename=name)


@pytest.mark.parametrize("name", NAMES)
def test_an_asset_is_hashed_immutable_and_free_of_cookies(app, name):
    response = app.test_client().get(address_of(app, name))
    assert response.data == (STATIC / name).read_bytes()
    assert sha256(response.data).hexdigest()[:10] in response.request.path
    assert "immutable" in response.headers["Cache-Control"]
    assert "Set-Cookie" not in response.headers
    assert list(response.vary) == ["Accept-Encoding"]


@pytest.mark.parametrize(
    ("accepted", "unpack"),
    [("gzip, br", brotli.decompress), ("gzip", gzip.decompress), ("br;q=0, gzip", gzip.decompress)],
)
def test_an_asset_is_compressed_ahead_of_the_request(app, monkeypatch, accepted, unpack):
    for library in brotli, gzip:
        monkeypatch.delattr(library, "compress")
    path = address_of(app, "styles/page.css")
    response = app.test_client().get(path, headers={"Accept-Encoding": accepted})
    assert unpack(response.data) == (STATIC / "styles/page.css").read_bytes()


def test_another_hash_is_not_served(app):
    assert app.test_client().get("/static/styles/page.0000000000.css").status_code == 404


@pytest.mark.parametrize(
    ("name", "media_type"), [("a.png", "image/png"), ("b.unheard-of", "application/octet-stream")]
)
def test_any_type_of_file_is_served(tmp_path, name, media_type):
    (tmp_path / name).write_bytes(b"\x00\xff")
    app = Flask(__name__, static_folder=None)
    assets.init_app(app, tmp_path)
    response = app.test_client().get(address_of(app, name))
    assert (response.mimetype, response.data) == (media_type, b"\x00\xff")


@pytest.mark.parametrize("language", ["ko", "en"])
@pytest.mark.parametrize(("encoding", "budget"), [("br", 12_000), ("gzip", 14_000)])
def test_pages_keep_to_their_weight(app, player, language, encoding, budget):
    cold = cold_visit(app, language, encoding)
    assert sum(cold.values()) <= budget
    player.play("UD" * 10, "UD" * 9)
    assert max(cold["/"], size_of(player.client, "/", language, encoding)) <= 2_500


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith(".css")])
def test_a_stylesheet_has_one_declaration_a_line(name):
    code = re.sub(r"/\*.*?\*/", "", (STATIC / name).read_text("utf-8"), flags=re.DOTALL)
    assert re.findall(r"[;{] *\S.*", code) == []
