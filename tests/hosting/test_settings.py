import errno
import os
import re
import secrets
import stat
import subprocess
from pathlib import Path

import pytest

from bridge_web import create_app, game
from bridge_web.challenge import Challenge
from bridge_web.formats import challenge_link
from bridge_web.hosting import keyfile, settings
from bridge_web.hosting.settings import SettingError

from ..support.paths import DOCS
from ..support.strategies import entry
from ..support.visitor import Visitor
from ..support.world import KEY, OTHER_KEY, SEAL


@pytest.fixture(autouse=True)
def key_path(tmp_path, monkeypatch):
    path = tmp_path / "data" / "secret_key"
    monkeypatch.setattr(keyfile, "default_path", lambda: path)
    return path


@pytest.fixture(params=["hard links", "no hard links"])
def file_system(request, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(Path, "hardlink_to", refuse)


def test_a_new_key_is_announced_once_and_never_shown(key_path, caplog):
    create_app()
    create_app()
    (message,) = caplog.messages
    assert f"{key_path}. Keep it: losing it loses every record and link" in message
    assert key_path.read_text(encoding="utf-8").strip() not in message


@pytest.mark.skipif(os.name == "nt", reason="Windows has no password database")
def test_a_user_with_no_home_folder_is_told_to_set_a_key(monkeypatch, tmp_path):
    monkeypatch.undo()
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "XDG_DATA_HOME", "BRIDGE_WEB_SECRET_KEY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with pytest.raises(SettingError, match=r"no home folder.*set BRIDGE_WEB_SECRET_KEY"):
        create_app()


def test_the_first_run_makes_a_key_that_later_runs_use(key_path, file_system):
    before, after = Visitor(create_app()), Visitor(create_app())
    before.start("UDD")
    after.cookie = before.cookie
    assert after.open().screen == "crossing"
    assert list(key_path.parent.iterdir()) == [key_path]


@pytest.mark.skipif(os.name == "nt", reason="Windows protects the data folder with ACLs")
def test_the_key_file_is_for_its_owner_only(key_path, file_system):
    create_app()
    assert stat.S_IMODE(key_path.stat().st_mode) == 0o600


def test_a_start_that_loses_the_race_takes_the_winners_key(key_path, monkeypatch, file_system):
    def let_another_start_win(size):
        key_path.write_text(KEY, encoding="utf-8")
        return OTHER_KEY

    monkeypatch.setattr(secrets, "token_hex", let_another_start_win)
    assert create_app().secret_key == KEY
    assert key_path.read_text(encoding="utf-8") == KEY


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
    assert Visitor(create_app()).start("UDD").screen == "crossing"
    assert not key_path.exists()


def test_the_argument_overrides_the_environment(monkeypatch):
    monkeypatch.setenv("BRIDGE_WEB_SECRET_KEY", OTHER_KEY)
    assert create_app({"SECRET_KEY": KEY}).secret_key == KEY


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("SECRET_KEY", "", "secrets.token_hex"),
        ("SECRET_KEY", "x" * 31, "secrets.token_hex"),
        ("SECRET_KEY", f"{KEY}\n", "ends with a line break"),
        ("SECRET_KEY", f"{KEY}\r\n", "a line break"),
        ("SECRET_KEY", f"\ufeff{KEY}", "contains the invisible character U.FEFF"),
        ("SECRET_KEY_FALLBACKS", f'["{KEY}\\n"]', "ends with a line break"),
        ("SECRET_KEY_FALLBACKS", '["hunter2"]', "at least 32"),
        ("SECRET_KEY_FALLBACKS", KEY, "JSON list"),
        ("SECRET_KEY_FALLBACKS", f'"{KEY}"', "JSON list"),
        ("BEHIND_TLS_PROXY", "maybe", "true or false"),
    ],
)
def test_a_bad_setting_is_named_but_not_echoed(monkeypatch, name, value, advice):
    monkeypatch.setenv(f"BRIDGE_WEB_{name}", value)
    with pytest.raises(SettingError, match=f"BRIDGE_WEB_{name} .*{advice}") as refusal:
        create_app()
    assert not value or value not in str(refusal.value)


UNUSABLE_HOSTS = [
    *["*", "*.example.org", "https://game.example.org", "a.test, b.test", "::1"],
    *["example..org", "my_pc", "", ".", "a" * 64 + ".test"],
]


@pytest.mark.parametrize("host", UNUSABLE_HOSTS)
def test_with_no_usable_trusted_host_the_game_is_refused_with_the_form_that_works(host):
    with pytest.raises(SettingError, match=r"^TRUSTED_HOSTS") as refusal:
        create_app({"SECRET_KEY": KEY, "TRUSTED_HOSTS": [host]})
    assert repr(host) in str(refusal.value)
    assert ".example.org to include" in str(refusal.value)


@pytest.mark.parametrize("host", UNUSABLE_HOSTS)
def test_an_unusable_trusted_host_is_logged_and_the_rest_are_served(caplog, host):
    client = create_app({"SECRET_KEY": KEY, "TRUSTED_HOSTS": [host, "good.test"]}).test_client()
    assert repr(host) in caplog.text
    assert client.get("/", headers={"Host": "good.test"}).status_code == 200
    assert client.get("/", headers={"Host": "other.test"}).status_code == 400


@pytest.mark.parametrize(
    ("entry", "host"),
    [
        ("Game.test:8000", "game.test"),
        ("다리.test", "다리.test".encode("idna").decode()),
        ("[::1]", "[::1]:80"),
    ],
)
def test_a_usable_trusted_host_is_served_with_no_warning(caplog, entry, host):
    client = create_app({"SECRET_KEY": KEY, "TRUSTED_HOSTS": [entry]}).test_client()
    assert client.get("/", headers={"Host": host}).status_code == 200
    assert caplog.text == ""


@pytest.mark.skipif(os.name == "nt", reason="the recipe is for Debian")
def test_the_recipes_settings_can_be_pasted_from_the_raw_file(tmp_path):
    manual = (DOCS / "hosting.md").read_text(encoding="utf-8")
    step = re.search(r" +install -m 600.+?(?=```)", manual, re.DOTALL)[0]
    env_file = tmp_path / "bridge-web.env"
    script = step.replace("/etc/bridge-web.env", str(env_file)) + f"set -a; . {env_file}; env"
    shown = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, check=True).stdout
    assert re.search("^BRIDGE_WEB_SECRET_KEY=[0-9a-f]{64}$", shown, re.MULTILINE)
    assert "BRIDGE_WEB_TRUSTED_HOSTS=bridge.example.org\n" in shown


@pytest.mark.parametrize(
    ("longest", "reason"),
    [(25, "a challenge link holds at most 24"), (9, "LENGTH in daily.py is 10")],
)
def test_a_longest_bridge_that_would_break_pages_is_refused_at_the_start(
    monkeypatch, longest, reason
):
    monkeypatch.setattr(game, "MAX_LENGTH", longest)
    with pytest.raises(SettingError, match=reason):
        create_app({"SECRET_KEY": KEY})


def test_the_longest_bridge_that_is_allowed_can_be_shared(monkeypatch):
    monkeypatch.setattr(game, "MAX_LENGTH", 24)
    create_app({"SECRET_KEY": KEY})
    challenge = Challenge(game.Game("U" * 24), 7, (entry(1),))
    assert challenge_link.read(challenge_link.write(challenge, SEAL), SEAL) == challenge


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize(
    "typed", ["a.test,[::1]", " a.test , [::1],\r", '["a.test", "[::1]"]', '[::1],"a.test"']
)
def test_settings_are_read_as_people_type_them(monkeypatch, caplog, typed, quote):
    for name, value in [
        ("TRUSTED_HOSTS", typed),
        ("BEHIND_TLS_PROXY", "True"),
        ("SECRET_KEY_FALLBACKS", f'["{OTHER_KEY}"]'),
    ]:
        monkeypatch.setenv(f"BRIDGE_WEB_{name}", quote + value + quote)
    loaded = settings.load({"SECRET_KEY": KEY})
    assert sorted(loaded["TRUSTED_HOSTS"]) == ["[::1]", "a.test"]
    assert loaded["BEHIND_TLS_PROXY"] is True
    assert loaded["SECRET_KEY_FALLBACKS"] == [OTHER_KEY]
    assert caplog.text == ""


@pytest.mark.parametrize("typed", ["[a.test]", "a.test b.test", ",", "[1]"])
def test_hosts_that_cannot_be_read_never_mean_any_host(monkeypatch, typed):
    monkeypatch.setenv("BRIDGE_WEB_TRUSTED_HOSTS", typed)
    with pytest.raises(SettingError, match="with commas between them"):
        settings.load({"SECRET_KEY": KEY})


@pytest.mark.parametrize(
    ("key", "said"), [(f'"{KEY}"', "quotes"), (f" {KEY}", "a space"), (f"{KEY} ", "a space")]
)
def test_what_is_around_a_key_stays_part_of_it_and_is_named(monkeypatch, caplog, key, said):
    monkeypatch.setenv("BRIDGE_WEB_SECRET_KEY", key)
    assert settings.load({})["SECRET_KEY"] == key
    assert f"BRIDGE_WEB_SECRET_KEY has {said}" in caplog.text
    assert KEY not in caplog.text


def test_a_key_file_that_notepad_has_saved_holds_the_same_key(key_path):
    key_path.parent.mkdir()
    key_path.write_bytes(f"\ufeff{KEY}\r\n".encode())
    assert settings.load({})["SECRET_KEY"] == KEY


@pytest.mark.parametrize("key", ["test", b"\xff\x00"])
def test_under_testing_any_key_will_do(key):
    app = create_app({"TESTING": True, "SECRET_KEY": key, "SECRET_KEY_FALLBACKS": ["old"]})
    assert Visitor(app).start_daily().screen == "crossing"


@pytest.mark.parametrize(
    ("name", "value"),
    [("SECRET_KEY", "test"), ("SECRET_KEY_FALLBACKS", ["old"]), ("TRUSTED_HOSTS", ["a b"])],
)
def test_a_bad_argument_is_named_as_it_was_given(name, value):
    with pytest.raises(SettingError, match=rf"\b{name} "):
        create_app({"SECRET_KEY": KEY, name: value})
