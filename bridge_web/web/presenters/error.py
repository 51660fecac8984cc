"""What an error page says. Every piece of advice here must work when it is followed."""

from dataclasses import dataclass

from flask import request, url_for
from flask_wtf.csrf import CSRFError
from werkzeug import exceptions as http

from .. import exceptions, routes
from ..i18n import lazy_gettext as _l
from ..links import local_address


@dataclass(frozen=True)
class Explanation:
    # The language switch puts this name in its address, to ask for the same explanation again.
    name: str
    heading: str
    advice: str


GO_BACK = _l("Nothing has changed. Go back to the game and try again.")

EXPLANATIONS: dict[type, Explanation] = {
    exceptions.CookiesBlocked: Explanation(
        "cookies",
        _l("The game needs a cookie"),
        _l("Your game is kept in a cookie. Allow cookies for this site, then press Try again."),
    ),
    exceptions.CookieLost: Explanation(
        "lost",
        _l("The game’s cookie has gone"),
        _l(
            "This browser no longer has the cookie that held your game and records. "
            "If you have blocked cookies, allow them for this site. Then press Try again."
        ),
    ),
    exceptions.CutChallengeLink: Explanation(
        "challenge",
        _l("This challenge link does not work"),
        _l("It may have been cut short. Ask for it again, or try a bridge of your own."),
    ),
    exceptions.UnreadableChallengeLink: Explanation(
        "challenge-key",
        _l("This challenge link does not work"),
        _l(
            "It may have been altered on the way, so ask for it again. "
            "If it is exactly as it was sent, this server’s key may have changed."
        ),
    ),
    exceptions.UnreadableRecordsLink: Explanation(
        "transfer",
        _l("This records link does not work"),
        _l(
            "It may have been altered. Copy it afresh from Records in the other browser. "
            "Or keep it: if this server’s key is wrong, it may open later."
        ),
    ),
    CSRFError: Explanation(
        "csrf",
        _l("That form was out of date"),
        _l("Nothing has changed. Go back and try again."),
    ),
    http.BadRequest: Explanation("400", _l("That request could not be read"), GO_BACK),
    http.NotFound: Explanation(
        "404",
        _l("There is no such page"),
        _l("Check the address, or go back to the game."),
    ),
    http.MethodNotAllowed: Explanation(
        "405",
        _l("This address cannot be used that way"),
        _l("Go back to the game and use its buttons."),
    ),
    http.RequestEntityTooLarge: Explanation(
        "413",
        _l("That was too much to send"),
        _l("Go back to the game and enter something shorter."),
    ),
    http.InternalServerError: Explanation(
        "500",
        _l("Something went wrong on the server"),
        _l("Your game is still in this browser. Try again in a moment."),
    ),
    http.HTTPException: Explanation("other", _l("That could not be done"), GO_BACK),
}


@dataclass(frozen=True)
class ErrorPage:
    explanation: Explanation
    # This is the path that failed.
    path: str
    status: int | None = None
    # A view may give words of its own, as in `abort(404, "No such team")`.
    description: str | None = None
    query: str = ""

    @property
    def way_back(self) -> str | None:
        """The address of the page whose form was refused for its token, if there is such a page."""
        if self.explanation.name not in ("csrf", "cookies", "lost"):
            return None
        endpoint, arguments = routes.page_at(self.path)
        if not endpoint:
            return None
        if routes.is_games(endpoint):
            # This keeps the language and typed play, as each of the game's own links does.
            return url_for(endpoint, **arguments)
        address = local_address(self.path)
        return f"{address}?{self.query}" if self.query else address

    @property
    def needs_cookies(self) -> bool:
        return self.explanation.name in ("cookies", "lost")

    @property
    def name_for_language_switch(self) -> str | None:
        """A missing page gives the same error when it is opened again, so it needs no name."""
        return None if self.status == 404 else self.explanation.name


def error_page_for(error: http.HTTPException) -> ErrorPage:
    nearest_class = next(kind for kind in type(error).mro() if kind in EXPLANATIONS)
    return ErrorPage(
        explanation=EXPLANATIONS[nearest_class],
        path=request.path,
        status=error.code,
        description=_own_description(error),
        query=request.query_string.decode(),
    )


def error_page_named(name: str, path: str) -> ErrorPage | None:
    for explanation in EXPLANATIONS.values():
        if explanation.name == name:
            return ErrorPage(explanation, path)
    return None


def _own_description(error: http.HTTPException) -> str | None:
    """The description that `abort` was given. A library's own would not be translated."""
    is_from_abort = type(error) in http.default_exceptions.values()
    if is_from_abort and error.description != type(error).description:
        return error.description
    return None
