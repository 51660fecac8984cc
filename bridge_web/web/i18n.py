"""The language of a request. Source strings are English, and Flask-Babel translates them."""

from collections.abc import Callable
from datetime import date
from typing import Any, cast

from babel import Locale
from flask import Flask, g, has_request_context, request
from flask_babel import Babel, force_locale, get_locale
from flask_babel import gettext as _
from flask_babel.speaklater import LazyString
from markupsafe import escape

from . import cookies, routes, sources

LANGUAGES = {"ko": "한국어", "en": "English"}
COOKIE_NAME = "bridge_web_language"
# Babel takes a while to make one of these, so each is made once.
LOCALES = {code: Locale.parse(code) for code in LANGUAGES}


class LazyText(LazyString):
    """Flask-Babel's own lazy string calls itself HTML, whatever was typed into it."""

    def __html__(self) -> str:
        return escape(str(self))


def lazy_gettext(message: str, **values: object) -> str:
    """Text that is translated when it is shown. It works as a str, and the cast tells mypy so."""
    return cast(str, LazyText(_, message, **values))


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=lambda: LOCALES[_choose_language()])
    app.url_defaults(_keep_language_in_address)
    app.add_template_global(in_language)
    app.add_template_filter(ordinal)
    app.add_template_test(in_this_year)


def current_language() -> str:
    return str(get_locale())


def in_language(code: str, caller: Callable[[], str]) -> str:
    """Draw the body of a template's `{% call %}` block in this language, if one is given."""
    with force_locale(code or current_language()):
        return caller()


def ordinal(number: int) -> str:
    """Each English ending is a message of its own, so it is right where none is translated."""
    match LOCALES["en"].ordinal_form(number):
        case "one":
            return _("%(place)sst", place=number)
        case "two":
            return _("%(place)snd", place=number)
        case "few":
            return _("%(place)srd", place=number)
        case _:
            return _("%(place)sth", place=number)


def in_this_year(day: date) -> bool:
    return day.year == sources.today().year


def language_in_address() -> str | None:
    """Where cookies are blocked, the language switch puts its choice in the address."""
    code = request.args.get("language") if routes.is_games_request() else None
    return code if code in LANGUAGES and not cookies.values_of(COOKIE_NAME) else None


def was_choice_lost() -> bool:
    """Whether the language switch led here, and no cookie has come back since."""
    return language_in_address() is not None and not request.cookies


def _keep_language_in_address(endpoint: str, values: dict[str, Any]) -> None:
    if routes.is_games(endpoint) and has_request_context():
        values.setdefault("language", language_in_address())


def _choose_language() -> str:
    just_chosen = g.get("language")
    remembered = cookies.values_of(COOKIE_NAME)
    for code in [just_chosen, *remembered, language_in_address(), *_browser_languages()]:
        if code in LANGUAGES:
            return str(code)
    names_a_language = any(tag != "*" for tag in request.accept_languages.values())
    return "en" if names_a_language else "ko"


def _browser_languages() -> list[str]:
    """The languages that the browser accepts, best first and without their regions.

    Werkzeug's `best_match` minds regions, so it can prefer a lower-ranked "ko" to "en-US".
    """
    codes = []
    for tag, quality in request.accept_languages:
        if quality > 0:
            code = tag.replace("_", "-").partition("-")[0]
            codes.append(code.lower())
    return codes
