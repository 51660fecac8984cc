"""Configuration, from `create_app`'s argument, the environment and the defaults, in that order."""

import json
import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .. import daily, game
from ..formats import challenge_link
from ..web.security import host_name
from . import keyfile

logger = logging.getLogger(__name__)

PREFIX = "BRIDGE_WEB_"
MIN_KEY_LENGTH = 32
KEY_COMMAND = 'python3 -c "import secrets; print(secrets.token_hex(32))"'
NAME_OR_ADDRESS = re.compile(r"[a-z0-9.-]+|\[[0-9a-f.]*:[0-9a-f.:]+\]")
HOSTS_ADVICE = (
    "write game.example.org for one name, .example.org to include its subdomains or [::1] for an "
    "IPv6 address, with commas between them, or leave it unset to allow any host"
)
# Docker's env files, and Windows' `set`, keep the quotes that a shell would take off.
PADDING = "\"' \t\r\n"

DEFAULTS: dict[str, Any] = {"SECRET_KEY_FALLBACKS": [], "BEHIND_TLS_PROXY": False}


class SettingError(ValueError):
    """One line that names a bad setting and says how to mend it."""


def load(overrides: Mapping[str, Any]) -> dict[str, Any]:
    _check_lengths()
    config = {**DEFAULTS, **_from_environment(skip=overrides), **overrides}

    def name_of(setting: str) -> str:
        return setting if setting in overrides else PREFIX + setting

    usable_key = _key_for_a_test if config.get("TESTING") else _checked_key
    if config.get("SECRET_KEY") is None:
        config["SECRET_KEY"] = _key_from_file()
    config["SECRET_KEY"] = usable_key(config["SECRET_KEY"], name_of("SECRET_KEY"))
    config["SECRET_KEY_FALLBACKS"] = [
        usable_key(key, f"each key in {name_of('SECRET_KEY_FALLBACKS')}")
        for key in config["SECRET_KEY_FALLBACKS"] or []
    ]
    config["TRUSTED_HOSTS"] = _usable_hosts(config.get("TRUSTED_HOSTS"), name_of("TRUSTED_HOSTS"))
    return config


def _check_lengths() -> None:
    """Whoever changes these finds out now, and not from a player whose every page fails."""
    if game.MAX_LENGTH > challenge_link.MOST_STEPS:
        raise SettingError(
            f"MAX_LENGTH in game.py is {game.MAX_LENGTH}, but a challenge link holds at most "
            f"{challenge_link.MOST_STEPS} steps; lower it, or see docs/formats.md"
        )
    if not game.MIN_LENGTH <= daily.LENGTH <= game.MAX_LENGTH:
        raise SettingError(
            f"LENGTH in daily.py is {daily.LENGTH}, but game.py allows only "
            f"{game.MIN_LENGTH} to {game.MAX_LENGTH} steps"
        )


def _usable_hosts(hosts: str | Iterable[str] | None, name: str) -> list[str]:
    """Leave out each entry that no request can match. With none left, nobody could play."""
    entries = _parse_hosts(hosts) if isinstance(hosts, str) else list(hosts or [])
    if not entries:
        return []
    usable = [entry for entry in entries if _can_match_a_host(entry)]
    unusable = ", ".join(repr(entry) for entry in entries if entry not in usable)
    fault = f"{name} holds {unusable}, which no request can match"
    if not usable:
        raise SettingError(f"{fault}; {HOSTS_ADVICE}")
    if unusable:
        logger.warning("%s, so the rest are used; %s", fault, HOSTS_ADVICE)
    return usable


def _can_match_a_host(entry: str) -> bool:
    name = host_name(entry).removeprefix(".")
    try:
        # This refuses an empty or overlong label, and spells a Korean name as browsers send it.
        as_sent = name.encode("idna").decode()
    except UnicodeError:
        return False
    return bool(NAME_OR_ADDRESS.fullmatch(as_sent))


def _from_environment(skip: Mapping[str, Any]) -> dict[str, Any]:
    # Flask's `from_prefixed_env` would turn an all-digit key into a number.
    parsers: dict[str, Callable[[str], object]] = {
        "SECRET_KEY": str,
        "SECRET_KEY_FALLBACKS": _parse_list,
        "BEHIND_TLS_PROXY": _parse_switch,
        "TRUSTED_HOSTS": _parse_hosts,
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
        items = json.loads(text.strip(PADDING) or "[]")
    except ValueError:
        items = None
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError('must be a JSON list of strings, such as ["first", "second"]')
    return items


def _parse_hosts(text: str) -> list[str]:
    """Names with commas between them, or a JSON list."""
    try:
        return _parse_list(text)
    except ValueError:
        return [name.strip(PADDING) for name in text.strip(PADDING).removesuffix(",").split(",")]


def _parse_switch(text: str) -> bool:
    word = text.strip(PADDING).lower()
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
    return _checked_key(key, f"the key in {path}")


def _key_for_a_test(key: object, name: str) -> str:
    """Any key will do that Flask itself would take."""
    if not key or not isinstance(key, str | bytes):
        raise SettingError(f"{name} must be text or bytes, and not empty")
    return key.hex() if isinstance(key, bytes) else key


def _checked_key(key: object, name: str) -> str:
    if not isinstance(key, str) or len(key) < MIN_KEY_LENGTH:
        raise SettingError(
            f"{name} must be at least {MIN_KEY_LENGTH} characters; make one with: {KEY_COMMAND}"
        )
    if odd := next((character for character in key if not character.isprintable()), None):
        kind = "a line break" if odd in "\r\n" else f"the invisible character U+{ord(odd):04X}"
        place = "ends with" if key.endswith(odd) else "contains"
        raise SettingError(f"{name} {place} {kind}; remove it and keep the rest of the key")
    # Taking these off would change the key of a site that is already running.
    if key[0] == key[-1] and key[0] in "\"'":
        logger.warning("%s has quotes around it, which count as part of the key", name)
    if key != key.strip():
        logger.warning("%s has a space before or after it, which counts as part of the key", name)
    return key
