"""What the player sees when a view, or a check before it, raises an exception."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from .. import cookies, turns
from ..exceptions import CookieLost, CookiesBlocked, UnreadableCookie
from ..forms import ReplaceForm
from ..links import local_address
from ..presenters.error import error_page_for

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(HTTPException)
def show_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if isinstance(error, SecurityError) or isinstance(request.routing_exception, BadHost):
        # The host was refused, so there is no address to load a style from or to link to.
        return render_template("host.txt"), status, {"Content-Type": "text/plain; charset=utf-8"}
    page = render_template("error.html", error=error_page_for(error))
    return page, status, error.get_headers()


@blueprint.app_errorhandler(CSRFError)
def explain_refused_token(error: CSRFError) -> ResponseReturnValue:
    if turns.has_lost_cookie():
        return show_error(CookieLost())
    if not cookies.came_with_request():
        # This sets a cookie, so that the next try can tell that cookies have been allowed.
        generate_csrf()
        return show_error(CookiesBlocked())
    return show_error(error)


@blueprint.app_errorhandler(UnreadableCookie)
def ask_before_replacing(error: UnreadableCookie) -> ResponseReturnValue:
    """The page sends the same fields to the same address, with the player's answer added."""
    fields = request.form.to_dict()
    fields.pop("csrf_token", None)
    fields.pop("replace", None)
    form = ReplaceForm(request.form)
    is_refused = "asked" in fields and not form.validate()
    page = render_template(
        "replace.html",
        form=form,
        fields=fields,
        address=local_address(request.path),
    )
    return page, 422 if is_refused else 409
