"""Addresses: those that leave this browser, and those that a request asks to go back to."""

import re
from typing import Any
from urllib.parse import quote

from flask import Flask, current_app, request, url_for
from werkzeug.routing import PathConverter

from ..challenge import Challenge
from ..formats import challenge_link, records_link
from ..transfer import Transfer
from .exceptions import CutChallengeLink, UnreadableChallengeLink, UnreadableRecordsLink

# No page of the game has a longer path.
LONGEST_PATH = 1200
LOOPBACK_HOST = re.compile(r"((.*\.)?localhost|127[.\d]+|0\.0\.0\.0|\[::1?\])(:\d+)?")


class GluedConverter(PathConverter):
    """A token and whatever a chat has glued to it. Flask's `path` stops at a line break."""

    regex = "(?s:.*)"
    part_isolating = False


def init_app(app: Flask) -> None:
    app.url_map.converters["glued"] = GluedConverter
    app.add_template_global(absolute_url)
    app.add_template_global(is_loopback)


def absolute_url(endpoint: str, **values: Any) -> str | None:
    """An address to give to someone else, or None if the host name cannot be in a link."""
    # Werkzeug reads such a name, one with an underscore for example, as an empty one.
    if not request.host:
        return None
    return url_for(endpoint, _external=True, typed=None, language=None, **values)


def link_to_challenge(challenge: Challenge) -> str | None:
    token = challenge_link.write(challenge, current_app.extensions["link_seal"])
    return absolute_url("challenge.invite", token=token)


def challenge_token_in(text: str) -> str:
    """The token of a challenge link, without whatever a chat has glued to it."""
    if not challenge_link.is_whole(text):
        raise CutChallengeLink
    return challenge_link.token_in(text)


def open_challenge(token: str) -> Challenge:
    try:
        return challenge_link.read(token, current_app.extensions["link_seal"])
    except ValueError:
        raise UnreadableChallengeLink from None


def link_to_transfer(transfer: Transfer) -> str | None:
    token = records_link.write(transfer, current_app.extensions["transfer_seal"])
    return absolute_url("records.preview_merge", token=token)


def transfer_token_in(text: str) -> str:
    """The token of a records link, without whatever a chat has glued to it."""
    try:
        return str(current_app.extensions["transfer_seal"].short_token_in(text))
    except ValueError:
        raise UnreadableRecordsLink from None


def open_transfer(token: str) -> Transfer:
    try:
        return records_link.read(token, current_app.extensions["transfer_seal"])
    except ValueError:
        raise UnreadableRecordsLink from None


def local_address(path: str) -> str:
    """The address of a path. With one leading slash and the rest quoted, it stays on this site."""
    rest = quote(path.lstrip("/"))
    if len(rest) > LONGEST_PATH:
        rest = ""
    return f"{request.script_root}/{rest}"


def absolute_address(path: str) -> str | None:
    if not request.host:
        return None
    return f"{request.scheme}://{request.host}{local_address(path)}"


def is_loopback() -> bool:
    """Whether links made now would open on this machine only."""
    return bool(LOOPBACK_HOST.fullmatch(request.host.lower()))
