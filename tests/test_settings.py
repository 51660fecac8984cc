import os
import stat
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from bridge_web import create_app, keyfile
from bridge_web.settings import SettingError

from .visitor import KEY, OTHER_KEY, Visitor


@pytest.fixture(autouse=True)
def key_path(tmp_path, monkeypatch):
    path = tmp_path / "data" / "secret_key"
    monkeypatch.setattr(keyfile, "default_path", lambda: path)
    return path


def test_the_first_run_makes_a_key_that_later_runs_use(key_path):
    before, after = Visitor(create_app(), []), Visitor(create_app(), [])
    before.start("UDD")
    after.cookie = before.cookie
    assert after.open().screen == "crossing"
    assert list(key_path.parent.iterdir()) == [key_path]


@pytest.mark.skipif(os.name == "nt", reason="Windows protects the data folder with ACLs")
def test_the_key_file_is_for_its_owner_only(key_path):
    create_app()
    assert stat.S_IMODE(key_path.stat().st_mode) == 0o600


def test_starts_that_race_agree_on_one_key(key_path, monkeypatch):
    # Nobody publishes a key until everybody has found that there is none.
    barrier = Barrier(8)
    monkeypatch.setattr(os, "fsync", lambda _: barrier.wait(timeout=30))
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(keyfile.read_or_create, [key_path] * 8))
    assert [len(key) for key in keys] == [64]


@pytest.mark.parametrize("content", [b"", b"short", b"\xff" * 64])
def test_a_damaged_key_file_is_named_and_kept(key_path, content):
    key_path.parent.mkdir()
    key_path.write_bytes(content)
    with pytest.raises(SettingError, match="secret_key"):
        create_app()
    assert key_path.read_bytes() == content


def test_an_unusable_data_folder_is_named(key_path):
    key_path.parent.touch()
    with pytest.raises(SettingError, match="set BRIDGE_WEB_SECRET_KEY"):
        create_app()


def test_an_all_digit_key_stays_text(monkeypatch, key_path):
    monkeypatch.setenv("BRIDGE_WEB_SECRET_KEY", "1" * 32)
    assert Visitor(create_app(), []).start("UDD").screen == "crossing"
    assert not key_path.exists()


def test_the_argument_overrides_the_environment(monkeypatch):
    monkeypatch.setenv("BRIDGE_WEB_SECRET_KEY", OTHER_KEY)
    assert create_app({"SECRET_KEY": KEY}).secret_key == KEY


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("SECRET_KEY", "", "secrets.token_hex"),
        ("SECRET_KEY", "x" * 31, "secrets.token_hex"),
        ("SECRET_KEY_FALLBACKS", '["hunter2"]', "at least 32"),
        ("SECRET_KEY_FALLBACKS", KEY, "JSON list"),
        ("SECRET_KEY_FALLBACKS", f'"{KEY}"', "JSON list"),
        ("TRUSTED_HOSTS", "[1]", "JSON list"),
        ("BEHIND_TLS_PROXY", "maybe", "true or false"),
    ],
)
def test_a_bad_setting_is_named_but_not_echoed(monkeypatch, name, value, advice):
    monkeypatch.setenv(f"BRIDGE_WEB_{name}", value)
    with pytest.raises(SettingError, match=f"BRIDGE_WEB_{name} .*{advice}") as refusal:
        create_app()
    assert not value or value not in str(refusal.value)
