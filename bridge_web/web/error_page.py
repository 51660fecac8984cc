"""What each kind of error says. Every piece of advice here must work when it is followed."""

from flask import render_template

from .i18n import gettext as _
from .links import local_address


def explanations() -> dict[str, tuple[str, str]]:
    return {
        "cookies": (
            _("The game needs a cookie"),
            _("Your game is kept in a cookie. Allow cookies for this site, then press Try again."),
        ),
        "challenge": (
            _("This challenge link does not work"),
            _("It may have been cut short. Ask for it again, or try a bridge of your own."),
        ),
        "transfer": (
            _("This records link does not work"),
            _("It may have been cut short. Copy it again from Records in the other browser."),
        ),
        "404": (_("There is no such page"), _("Check the address, or go back to the game.")),
        "405": (
            _("This address cannot be used that way"),
            _("Go back to the game and use its buttons."),
        ),
        "413": (
            _("That was too much to send"),
            _("Go back to the game and enter something shorter."),
        ),
        "500": (
            _("Something went wrong on the server"),
            _("Your game is still in this browser. Try again in a moment."),
        ),
        "400": (
            _("That request could not be read"),
            _("Nothing has changed. Go back to the game and try again."),
        ),
    }


def render_error(reason: str, failed_path: str, status: int | None = None) -> str:
    heading, advice = explanations()[reason]
    # Opening a missing page again gives the same error. Any other has to be named.
    language_query = {"next": failed_path, "error": None if status == 404 else reason}
    return render_template(
        "error.html",
        status=status,
        heading=heading,
        advice=advice,
        retry_address=local_address(failed_path) if reason == "cookies" else None,
        language_query=language_query,
    )
