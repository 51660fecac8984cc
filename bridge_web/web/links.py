"""Addresses: those that leave this browser, and those that a request asks to go back to."""

import re
from typing import Any
from urllib.parse import quote

from flask import Flask, abort, current_app, request, url_for
from werkzeug.routing import PathConverter

from ..challenge import Challenge, is_whole, token_in
from ..transfer import Transfer


class GluedConverter(PathConverter):
    """A token and whatever a chat has glued to it. `path` stops at a line break."""

    regex = "(?s:.*)"
    part_isolating = False


def init_app(app: Flask) -> None:
    app.url_map.converters["glued"] = GluedConverter
    app.jinja_env.globals.update(absolute_url=absolute_url, is_loopback=is_loopback)


def absolute_url(endpoint: str, **values: Any) -> str | None:
    """None under a host name that cannot be in a link, which Werkzeug reads as an empty one."""
    return url_for(endpoint, _external=True, typed=None, **values) if request.host else None


def challenge_link(challenge: Challenge) -> str | None:
    token = challenge.to_token(current_app.extensions["link_seal"])
    return absolute_url("challenge.invite", token=token)


def challenge_or_404(text: str) -> Challenge:
    try:
        return Challenge.from_token(token_in(text), current_app.extensions["link_seal"])
    except ValueError:
        abort(404, "challenge-key" if is_whole(text) else "challenge")


def transfer_link(transfer: Transfer) -> str | None:
    token = transfer.to_token(current_app.extensions["transfer_seal"])
    return absolute_url("records.merge", token=token)


def transfer_or_404(text: str) -> tuple[Transfer, str]:
    """What the link holds, and its token alone."""
    seal = current_app.extensions["transfer_seal"]
    try:
        token = seal.short_token_in(text)
        return Transfer.from_token(token, seal), token
    except ValueError:
        abort(404, "transfer")


def local_address(path: str) -> str:
    """One leading slash and a quoted rest can only be a page of this site."""
    rest = quote(path.lstrip("/"))
    return f"{request.script_root}/{rest if len(rest) <= 1200 else ''}"  # no page's is longer


def is_loopback() -> bool:
    """Whether links made now would open on this machine only."""
    own_names = r"(.*\.)?localhost|127[.\d]+|0\.0\.0\.0|\[::1?\]"
    return bool(re.fullmatch(rf"({own_names})(:\d+)?", request.host.lower()))
