"""The browsers inside chat apps. Each keeps its own cookies, and so its own records."""

from dataclasses import dataclass
from urllib.parse import quote

from flask import request

from ..links import local_address

KAKAOTALK = "KAKAOTALK"
LINE = "Line/"
# Each of these is part of one app's user agent.
APPS = (KAKAOTALK, LINE, "Instagram", "NAVER(inapp", "FBAN", "FBAV")


@dataclass(frozen=True)
class InApp:
    # This address opens the page in the phone's own browser. Only some apps have one.
    way_out: str | None


def in_app_browser() -> InApp | None:
    """Return None in an ordinary browser."""
    agent = request.user_agent.string
    if not any(app in agent for app in APPS):
        return None
    if not request.host:
        return InApp(way_out=None)
    address = f"{request.scheme}://{request.host}{local_address(request.path)}"
    if KAKAOTALK in agent:
        return InApp(way_out=f"kakaotalk://web/openExternal?url={quote(address, safe='')}")
    if LINE in agent:
        return InApp(way_out=f"{address}?openExternalBrowser=1")
    return InApp(way_out=None)
