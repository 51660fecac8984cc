import gzip
import mimetypes
import re

import brotli
import pytest
from flask import url_for

from bridge_web.web import assets

from ..support.paths import STATIC
from ..support.visitor import group_link
from ..support.weight import files_of, first_game, size_of
from ..support.world import world

NAMES = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*"))


def address_of(app, name):
    with app.test_request_context():
        return url_for("static", filename=name)


@pytest.mark.parametrize("name", NAMES)
def test_a_file_is_kept_for_good_and_free_of_cookies(app, name):
    response = app.test_client().get(address_of(app, name))
    assert response.data == (STATIC / name).read_bytes()
    assert response.headers["Cache-Control"] == "public, max-age=31536000"
    assert "Set-Cookie" not in response.headers
    assert list(response.vary) == ["Accept-Encoding"]


@pytest.mark.parametrize(
    ("accepted", "unpack"),
    [("gzip, br", brotli.decompress), ("gzip", gzip.decompress), ("br;q=0, gzip", gzip.decompress)],
)
@pytest.mark.parametrize("name", ["styles/page.css", "scripts/play/queue.js", "sky.svg"])
def test_a_file_is_compressed_whole(app, name, accepted, unpack):
    headers = {"Accept-Encoding": accepted, "Range": "bytes=0-600"}
    response = app.test_client().get(address_of(app, name), headers=headers)
    assert unpack(response.data) == (STATIC / name).read_bytes()


def test_the_path_changes_with_the_files_whatever_their_folders_are_called(app, tmp_path):
    (tmp_path / "@eaDir/preview.png").mkdir(parents=True)
    versions = set()
    for content in "a", "b":
        (tmp_path / "page.css").write_text(content)
        versions.add(assets.version_of(tmp_path))
    assert len(versions) == 2
    assert address_of(app, "icon.svg") == f"/static/{assets.version_of(STATIC)}/icon.svg"


def test_under_another_versions_path_the_current_file_is_served_and_not_kept(app):
    client = app.test_client()
    response = client.get("/static/0123456789/styles/page.css", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.data) == (STATIC / "styles/page.css").read_bytes()
    assert response.headers["Cache-Control"] == "no-store"
    for missing in "styles/missing.css", "../README.md", "%2e%2e/README.md":
        assert client.get(f"/static/0123456789/{missing}").status_code == 404


def test_while_debugging_a_file_is_asked_for_again():
    app = world.app(DEBUG=True)
    assert app.test_client().get(address_of(app, "icon.svg")).headers["Cache-Control"] == "no-cache"


def test_the_play_screen_loads_every_script_and_every_style_sheet_but_the_charts(app, player):
    player.start("UDD")
    run = [STATIC / "scripts/main.js", STATIC / "scripts/taps.js"]
    for path in run:
        imports = re.findall(r'from "(.+?)"', path.read_text("utf-8"))
        run += {(path.parent / name).resolve() for name in imports} - set(run)
    assert sorted(run) == sorted(STATIC.rglob("*.js"))
    named = {address_of(app, name) for name in NAMES if name.endswith((".js", ".css"))}
    chart = address_of(app, "styles/chart.css")
    assert named - set(files_of(player.client, "/")) == {chart}
    assert chart in files_of(player.client, "/records")


def test_what_holds_back_a_first_visit_fits_in_one_round_of_six_connections(player):
    for path in "/", "/daily", group_link("UDD"):
        assert len(player.open(path).soup.select("[rel=stylesheet], [blocking]")) <= 5
    assert "import" not in re.sub("//.*", "", (STATIC / "scripts/taps.js").read_text("utf-8"))


@pytest.mark.parametrize("language", ["ko", pytest.param("en", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("encoding", "budget"), [("br", 40_000), pytest.param("gzip", 44_000, marks=pytest.mark.slow)]
)
def test_a_first_game_keeps_to_its_weight(app, player, language, encoding, budget):
    files, pages = first_game(app, language, encoding)
    assert sum(files.values()) <= budget
    player.play_daily(2)
    for path in "/", "/daily", "/records", group_link("UD" * 10):
        pages[path] = size_of(player.client, path, language, encoding)
    assert max(pages.values()) <= 3_500, pages


def test_only_a_script_from_other_files_is_told_to_reload(player):
    version = player.start("UUUU").soup.html["data-assets"]
    for sent, is_told in (version, False), ("older", True):
        player.headers = {"Prefer": "return=representation", "Bridge-Assets": sent}
        assert player.press("U").has("main [http-equiv=refresh]") == is_told


def test_a_compressed_file_that_has_not_changed_is_not_sent_again(app):
    address = address_of(app, "styles/page.css")
    headers = {"Accept-Encoding": "gzip"}
    headers["If-None-Match"] = app.test_client().get(address, headers=headers).headers["ETag"]
    with app.test_client().get(address, headers=headers) as again:
        assert again.status_code == 304


def test_a_file_that_has_not_changed_keeps_its_year(app):
    address = address_of(app, "preview.png")
    headers = {"If-None-Match": app.test_client().get(address).headers["ETag"]}
    with app.test_client().get(address, headers=headers) as again:
        assert again.status_code == 304
        assert again.headers["Cache-Control"] == "public, max-age=31536000"


def test_a_wrong_file_type_in_the_systems_registry_changes_none(app):
    def types_served(app):
        return [app.test_client().get(address_of(app, name)).mimetype for name in NAMES]

    right_types = types_served(app)
    for path in STATIC.rglob("*.*"):
        mimetypes.add_type("text/plain", path.suffix)
    assert types_served(world.app()) == right_types
