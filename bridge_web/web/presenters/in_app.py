"""The browsers inside chat apps. Each keeps its own cookies, and so its own records."""

from dataclasses import dataclass
from urllib.parse import quote

from flask import request

from .. import store
from ..links import absolute_address

KAKAOTALK = "KAKAOTALK"
LINE = "Line/"
# Each of these is part of one app's user agent.
APPS = (KAKAOTALK, LINE, "Instagram", "NAVER(inapp", "FBAN", "FBAV")


@dataclass(frozen=True)
class InApp:
    # This address opens a page in the phone's own browser. Only some apps have one.
    way_out: str | None


def in_app_browser(address: str | None) -> InApp | None:
    """Return None in an ordinary browser. The way out leads to this address."""
    agent = request.user_agent.string
    if not any(app in agent for app in APPS):
        return None
    if address and KAKAOTALK in agent:
        return InApp(way_out=f"kakaotalk://web/openExternal?url={quote(address, safe='')}")
    if address and LINE in agent:
        return InApp(way_out=f"{address}?openExternalBrowser=1")
    return InApp(way_out=None)


def hint_for_this_page() -> InApp | None:
    """A browser that has records gets no hint, because a page's address would not move them."""
    in_app = in_app_browser(absolute_address(request.path))
    if in_app and not store.load().records.played:
        return in_app
    return None
