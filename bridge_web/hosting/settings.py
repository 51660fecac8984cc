"""Configuration, from `create_app`'s argument, the environment and the defaults, in that order."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import keyfile

PREFIX = "BRIDGE_WEB_"
MIN_KEY_LENGTH = 32
KEY_COMMAND = 'python3 -c "import secrets; print(secrets.token_hex(32))"'
HOSTS_ADVICE = (
    'write ["game.example.org"] for one name, [".example.org"] to include its subdomains '
    'or ["[::1]"] for an IPv6 address, or leave it unset to allow any host'
)

DEFAULTS: dict[str, Any] = {"SECRET_KEY_FALLBACKS": [], "BEHIND_TLS_PROXY": False}


class SettingError(ValueError):
    """One line that names a bad setting and says how to mend it."""


def load(overrides: Mapping[str, Any]) -> dict[str, Any]:
    config = {**DEFAULTS, **_from_environment(skip=overrides), **overrides}
    if config.get("SECRET_KEY") is None:
        config["SECRET_KEY"] = _key_from_file()
    _check_key(config["SECRET_KEY"], f"{PREFIX}SECRET_KEY")
    config["SECRET_KEY_FALLBACKS"] = list(config["SECRET_KEY_FALLBACKS"] or [])
    for key in config["SECRET_KEY_FALLBACKS"]:
        _check_key(key, f"each key in {PREFIX}SECRET_KEY_FALLBACKS")
    config["TRUSTED_HOSTS"] = _checked_hosts(config.get("TRUSTED_HOSTS"))
    return config


def _checked_hosts(hosts: str | Iterable[str] | None) -> list[str]:
    """Refuse an entry that no request can match, since it would turn every player away."""
    if not hosts:
        return []
    names = [hosts] if isinstance(hosts, str) else list(hosts)
    for name in names:
        is_address_or_pattern = re.search(r"[*/,\s]", name)
        is_bare_ipv6 = name.count(":") > 1 and not name.startswith("[")
        if is_address_or_pattern or is_bare_ipv6:
            raise SettingError(f"{PREFIX}TRUSTED_HOSTS cannot hold {name!r}; {HOSTS_ADVICE}")
    return names


def _from_environment(skip: Mapping[str, Any]) -> dict[str, Any]:
    # Flask's `from_prefixed_env` would turn an all-digit key into a number.
    parsers: dict[str, Callable[[str], object]] = {
        "SECRET_KEY": str,
        "SECRET_KEY_FALLBACKS": _parse_list,
        "BEHIND_TLS_PROXY": _parse_switch,
        "TRUSTED_HOSTS": _parse_list,
    }
    found = {}
    for name, parse in parsers.items():
        if name not in skip and PREFIX + name in os.environ:
            try:
                found[name] = parse(os.environ[PREFIX + name])
            except ValueError as error:
                raise SettingError(f"{PREFIX}{name} {error}") from None
    return found


def _parse_list(text: str) -> list[str]:
    try:
        items = json.loads(text or "[]")
    except ValueError:
        items = None
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError('must be a JSON list of strings, such as ["first", "second"]')
    return items


def _parse_switch(text: str) -> bool:
    word = text.strip().lower()
    if word not in ("true", "1", "false", "0", ""):
        raise ValueError("must be true or false")
    return word in ("true", "1")


def _key_from_file() -> str:
    try:
        path = keyfile.default_path()
    except (RuntimeError, OSError):
        raise SettingError(
            f"there is no home folder to keep a key file in; set {PREFIX}SECRET_KEY"
        ) from None
    try:
        key = keyfile.read_or_create(path)
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "not UTF-8"
        raise SettingError(
            f"cannot use the key file {path} ({reason}); mend it or set {PREFIX}SECRET_KEY"
        ) from None
    _check_key(key, f"the key in {path}")
    return key


def _check_key(key: object, name: str) -> None:
    if not isinstance(key, str) or len(key) < MIN_KEY_LENGTH:
        raise SettingError(
            f"{name} must be at least {MIN_KEY_LENGTH} characters; make one with: {KEY_COMMAND}"
        )
    if odd := next((character for character in key if not character.isprintable()), None):
        kind = "a line break" if odd in "\r\n" else f"the invisible character U+{ord(odd):04X}"
        place = "ends with" if key.endswith(odd) else "contains"
        raise SettingError(f"{name} {place} {kind}; remove it and keep the rest of the key")
