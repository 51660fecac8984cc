"""The language of a request, and its text. Source strings are English."""

from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

import polib
from flask import Flask, g, request
from werkzeug.http import parse_accept_header

from .cookies import values_of

# A new language is one line here, and locales/<code>.po.
LANGUAGES = {
    "ko": "한국어",
    "en": "English",
}
SOURCE_LANGUAGE = "en"
COOKIE_NAME = "bridge_web_language"


def _compile(language: str) -> NullTranslations:
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    source = (files(__package__) / "locales" / f"{language}.po").read_text(encoding="utf-8")
    return GNUTranslations(BytesIO(polib.pofile(source).to_binary()))


CATALOGUES = {language: _compile(language) for language in LANGUAGES}


def init_app(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    # The extension adds this method, where a type checker cannot see it.
    app.jinja_env.install_gettext_callables(gettext, ngettext, newstyle=True)  # type: ignore[attr-defined]
    app.jinja_env.globals.update(languages=LANGUAGES, current_language=current_language)


def current_language() -> str:
    language: str | None = getattr(g, "language", None)
    if language is None:
        language = next((code for code in values_of(COOKIE_NAME) if code in LANGUAGES), None)
        if language is None:
            # No browser sends this much, and the cut bounds the cache's memory.
            language = _negotiate(request.headers.get("Accept-Language", "")[:1000])
        g.language = language
    return language


def gettext(message: str) -> str:
    return CATALOGUES[current_language()].gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return CATALOGUES[current_language()].ngettext(singular, plural, count)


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
