"""The addresses that leave this browser: challenge links and links that move records."""

import re
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from flask import Flask, abort, current_app, request, url_for

from ..challenge import Challenge, token_in
from ..seal import Seal
from ..transfer import Transfer


def init_app(app: Flask, link_seal: Seal, transfer_seal: Seal) -> None:
    app.extensions.update(link_seal=link_seal, transfer_seal=transfer_seal)
    app.add_template_global(is_loopback)
    app.add_template_global(own_browser_link)


def challenge_link(challenge: Challenge) -> str:
    token = challenge.to_token(current_app.extensions["link_seal"])
    return url_for("challenge.invite", token=token, _external=True)


def challenge_or_404(text: str) -> Challenge:
    try:
        return Challenge.from_token(token_in(text), current_app.extensions["link_seal"])
    except ValueError:
        abort(404)


def transfer_link(transfer: Transfer) -> str:
    token = transfer.to_token(current_app.extensions["transfer_seal"])
    return url_for("transfer.preview", token=token, _external=True)


def transfer_or_404(text: str) -> Transfer:
    token = re.split("[^0-9A-Za-z]", text, maxsplit=1)[0]
    try:
        return Transfer.from_token(token, current_app.extensions["transfer_seal"])
    except ValueError:
        abort(404)


def local_address(path: str) -> str:
    """One leading slash and a quoted rest can only be a page of this site."""
    return f"{request.script_root}/{quote(path.lstrip('/'))}"


def is_loopback() -> bool:
    """Whether links made now would open on this machine only."""
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
        if f".{host}".endswith(".localhost"):
            return True
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return False


def own_browser_link() -> str | None:
    """In KakaoTalk's browser, which has its own cookies, this page in the phone's."""
    if "KAKAOTALK" not in request.user_agent.string:
        return None
    page = f"{request.scheme}://{request.host}{local_address(request.path)}"
    return f"kakaotalk://web/openExternal?url={quote(page, safe='')}"
