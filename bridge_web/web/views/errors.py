"""Error pages, and forms that could not be verified."""

from flask import Blueprint, current_app, g, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from .. import cookies
from ..error_page import explanations, render_error
from ..i18n import gettext as _
from ..notices import has_lost_cookie

blueprint = Blueprint("errors", __name__)

LINK_PATHS = {"/c/": "challenge", "/t/": "transfer"}


@blueprint.app_errorhandler(HTTPException)
def error_page(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if isinstance(error, SecurityError) or isinstance(request.routing_exception, BadHost):
        # The host was refused, so there is no address to load a style from or to link to.
        text = _("The game is not served at this address. Check it and try again.")
        return f"{text}\n", status, {"Content-Type": "text/plain; charset=utf-8"}
    reason = str(status) if str(status) in explanations() else "400"
    if status == 404:
        reason = LINK_PATHS.get(request.path[:3], reason)
    return render_error(reason, request.path, status), status, error.get_headers()


@blueprint.app_errorhandler(CSRFError)
def give_the_form_back(error: CSRFError) -> ResponseReturnValue:
    """Nothing was done. Draw the form's own page again, with a token that works."""
    session = cookies.current()
    has_cookie = session.stored_secret or session.stored or session.is_unreadable
    if not (has_cookie or has_lost_cookie()):
        generate_csrf()  # so that a reload can tell once cookies are allowed
        return render_error("cookies", request.path, 400), 400
    g.notice = "lost" if has_lost_cookie() else "not-done"
    endpoint, arguments = current_app.url_map.bind("").match(request.path, "GET")
    try:
        page = current_app.make_response(current_app.view_functions[endpoint](**arguments))  # type: ignore[arg-type]  # no view is async
    except HTTPException:  # the form's link is broken too
        return error_page(error)
    return page, 400
