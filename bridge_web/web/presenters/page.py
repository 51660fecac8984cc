"""What every page is given, and error pages."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from flask import Flask, current_app, g, render_template, request
from flask_babel import force_locale, get_locale
from werkzeug.http import parse_list_header

from .. import i18n
from ..links import local_address
from ..session import cookies_named, session

# These apps' browsers keep their own cookies. Some have an address that opens the phone's.
IN_APP_BROWSERS = {
    "KAKAOTALK": "kakaotalk://web/openExternal?url={quoted}",
    "Line/": "{page}?openExternalBrowser=1",
    **dict.fromkeys(["Instagram", "NAVER(inapp", "FBAN", "FBAV"], ""),
}


def init_app(app: Flask) -> None:
    app.context_processor(_page)
    app.url_defaults(_keep_typed_play_open)
    app.add_template_global(in_language)


def render(template: str, **context: Any) -> tuple[str, int]:
    """The page, with the status of a form that was refused."""
    return render_template(template, **context), g.get("status", 200)


def render_error(reason: str, path: str, status: int | None = None) -> str:
    # Opening a missing page again gives the same error. Any other has to be named.
    query = {"next": path, "error": None if status == 404 else reason}
    again = local_address(path)
    return render_template("error.html", reason=reason, status=status, again=again, back_to=query)


def in_language(code: str, caller: Callable[[], str]) -> str:
    with force_locale(code or i18n.choose_language()):
        return caller()


def is_from_script() -> bool:
    """Whether the request asks for the next screen at once, as the script does."""
    wishes = parse_list_header(request.headers.get("Prefer", "").lower().replace('"', ""))
    return "return=representation" in (wish.split(";")[0].replace(" ", "") for wish in wishes)


def _page() -> dict[str, Any]:
    version = str(current_app.static_url_path).rpartition("/")[2]
    notice = g.get("notice") or request.args.get("notice")
    if request.args.get("language") in i18n.LANGUAGES and not cookies_named(i18n.COOKIE_NAME):
        notice = "language"
    is_scripted = is_from_script()
    return {
        "language": str(get_locale()),
        "languages": i18n.LANGUAGES,
        "notice": notice,
        # Fingers may still be going, with presses that were meant for the old position.
        "is_halted": notice == "updated" or bool(notice and is_scripted),
        "is_unreadable": session.is_unreadable,
        "assets_version": version,
        "is_script_outdated": is_scripted and request.headers.get("Bridge-Assets") != version,
        "way_out": _way_out(),
    }


def _way_out() -> str | None:
    """None in an ordinary browser, and empty in an app that has no way out."""
    for mark, address in IN_APP_BROWSERS.items():
        if mark in request.user_agent.string:
            page = f"{request.scheme}://{request.host}{local_address(request.path)}"
            return address.format(page=page, quoted=quote(page, safe="")) if request.host else ""
    return None


def _keep_typed_play_open(endpoint: str, values: dict[str, Any]) -> None:
    is_typed = g.get("typed", "typed" in request.args)
    if is_typed and endpoint.startswith(("game.", "daily.", "site.")):
        values.setdefault("typed", 1)
