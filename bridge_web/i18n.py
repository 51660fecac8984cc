"""The language of a request, and its text. Source strings are English."""

from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

import polib
from flask import Flask, g, request
from markupsafe import Markup
from werkzeug.http import parse_accept_header

LANGUAGES = {"ko": "한국어", "en": "English"}
COOKIE_NAME = "bridge_web_language"


def _compile(language: str) -> GNUTranslations:
    source = (files(__package__) / "locales" / f"{language}.po").read_text(encoding="utf-8")
    return GNUTranslations(BytesIO(polib.pofile(source).to_binary()))


CATALOGUES = {"ko": _compile("ko"), "en": NullTranslations()}


def init_app(app: Flask) -> None:
    # These act like the "new style" functions of Jinja's i18n extension, in far fewer calls.
    app.jinja_env.globals.update(_=_html_text, ngettext=_html_plural)
    app.jinja_env.globals.update(languages=LANGUAGES, current_language=current_language)


def current_language() -> str:
    language: str | None = getattr(g, "language", None)
    if language is None:
        language = request.cookies.get(COOKIE_NAME, "")
        if language not in LANGUAGES:
            # No browser sends this much, and the cut bounds the cache's memory.
            language = _negotiate(request.headers.get("Accept-Language", "")[:1000])
        g.language = language
    return language


def gettext(message: str) -> str:
    return CATALOGUES[current_language()].gettext(message)


def _html_text(message: str, **values: object) -> Markup:
    """The catalogue is trusted as HTML. The values are escaped."""
    text = Markup(gettext(message))
    return text % values if values else text


def _html_plural(singular: str, plural: str, num: int, **values: object) -> Markup:
    text = CATALOGUES[current_language()].ngettext(singular, plural, num)
    return Markup(text) % {"num": num, **values}


@lru_cache
def _negotiate(header: str) -> str:
    accepted = parse_accept_header(header)
    # `best_match` can prefer a lower-ranked "ko" to "en-US", so compare primary subtags.
    for tag, quality in accepted:
        primary = tag.replace("_", "-").partition("-")[0].lower()
        if quality > 0 and primary in LANGUAGES:
            return primary
    names_a_language = any(tag != "*" for tag, _ in accepted)
    return "en" if names_a_language else "ko"
