"""The language of a request. Source strings are English, and Flask-Babel translates them."""

from flask import Flask, g, request
from flask_babel import Babel

from .session import cookies_named

LANGUAGES = {"ko": "한국어", "en": "English"}
COOKIE_NAME = "bridge_web_language"


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=choose_language)


def choose_language() -> str:
    chosen = [g.get("language"), *cookies_named(COOKIE_NAME), request.args.get("language")]
    # `best_match` can prefer a lower-ranked "ko" to "en-US", so compare primary subtags.
    tags = request.accept_languages
    listed = [tag.replace("_", "-").split("-")[0].lower() for tag, quality in tags if quality]
    fallback = "en" if any(tag != "*" for tag, _ in tags) else "ko"
    return next((code for code in chosen + listed if code in LANGUAGES), fallback)
