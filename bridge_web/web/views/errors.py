"""Error pages.

They hold no form. A form needs a CSRF token, and a POST from another site arrives without the
cookie, so making a token here would replace the player's real cookie.
"""

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from ..i18n import gettext as _

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(HTTPException)
def error_page(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if isinstance(request.routing_exception, BadHost | SecurityError):
        # The host was refused, so there is no address to load a style from or to link to.
        text = _("The game is not served at this address. Check it and try again.")
        return f"{text}\n", status, {"Content-Type": "text/plain; charset=utf-8"}
    heading, advice = _explain(error)
    page = render_template("error.html", status=status, heading=heading, advice=advice)
    return page, status, error.get_headers()


def _explain(error: HTTPException) -> tuple[str, str]:
    match error.code:
        case 400 if isinstance(error, CSRFError):
            if current_app.config["SESSION_COOKIE_NAME"] not in request.cookies:
                return (
                    _("The game needs a cookie"),
                    _("Your game is kept in a cookie. Allow cookies for this site and try again."),
                )
            return (
                _("That form could not be verified"),
                _("Nothing has changed. Go back to the game and try again."),
            )
        case 404 if request.path.startswith("/c/"):
            return (
                _("This challenge link does not work"),
                _("It may have been cut short. Ask for it again, or try a bridge of your own."),
            )
        case 404:
            return _("There is no such page"), _("Check the address, or go back to the game.")
        case 405:
            return (
                _("This address cannot be used that way"),
                _("Go back to the game and use its buttons."),
            )
        case 413:
            return (
                _("That was too much to send"),
                _("Go back to the game and enter something shorter."),
            )
        case 500:
            return (
                _("Something went wrong on the server"),
                _("Your game is still in this browser. Try again in a moment."),
            )
        case _:
            return (
                _("That request could not be read"),
                _("Nothing has changed. Go back to the game and try again."),
            )
