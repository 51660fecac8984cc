"""What base.html needs to know of any request."""

from dataclasses import dataclass

from flask import Flask, request

from .. import assets, i18n, routes, script, sources, store, typed_play
from ..cookies import session
from .in_app import InApp, hint_for_this_page


@dataclass(frozen=True)
class Page:
    # An owner's page gets the layout, but not the game's scripts or notices.
    is_games: bool
    language: str
    languages: dict[str, str]
    # This names one of the notices in partials/notices.html.
    notice: str | None
    # Fingers may still be going, with presses that were meant for a position that has gone.
    is_halted: bool
    is_typed: bool
    is_cookie_unreadable: bool
    is_script_outdated: bool
    assets_version: str

    # These two load the player, so they are worked out only for a page that shows them.

    @property
    def in_app_hint(self) -> InApp | None:
        return hint_for_this_page()

    @property
    def is_today_unplayed(self) -> bool:
        return not store.load().day_played(sources.today())


def init_app(app: Flask) -> None:
    # A context variable would collide with one that a view passes under the same name.
    app.add_template_global(bridge_web_page)


def bridge_web_page() -> Page:
    is_games = routes.is_games_request()
    notice = _notice() if is_games else None
    interrupts_script = notice is not None and script.wants_next_screen()
    return Page(
        is_games=is_games,
        language=i18n.current_language(),
        languages=i18n.LANGUAGES,
        notice=notice,
        is_halted=interrupts_script or notice == "updated",
        is_typed=typed_play.is_open(),
        is_cookie_unreadable=session.is_unreadable,
        is_script_outdated=is_games and script.is_outdated(),
        assets_version=assets.current_version(),
    )


def _notice() -> str | None:
    # After a form has been sent, the page has more to say about cookies than this notice does.
    if request.method == "GET" and i18n.was_choice_lost():
        return "language"
    return request.args.get("notice") or None
