"""What the player sees when a view, or a check before it, raises an exception."""

from flask import Blueprint, current_app, g, make_response, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import BadHost, HTTPException, NotFound, SecurityError

from .. import cookies, turns
from ..exceptions import CookiesBlocked, UnreadableCookie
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
    page = render_template("error.html", error=error_page_for(error, request.path))
    return page, status, error.get_headers()


@blueprint.app_errorhandler(CSRFError)
def give_the_form_back(error: CSRFError) -> ResponseReturnValue:
    """Nothing was done. Draw the form's page again, with what was typed and a token that works."""
    if not cookies.came_with_request() and not turns.has_lost_cookie():
        # This sets a cookie, so that the next try can tell that cookies have been allowed.
        generate_csrf()
        return show_error(CookiesBlocked())
    try:
        endpoint, arguments = current_app.url_map.bind("").match(request.path, "GET")
    except HTTPException:
        return show_error(error)
    view = current_app.view_functions[endpoint]
    if view is current_app.view_functions.get(str(request.endpoint)):
        # One view takes both GET and POST here. Calling it would do what has just been refused.
        return show_error(error)
    g.notice = turns.notice_of_refusal()
    try:
        return make_response(view(**arguments)), 400
    except NotFound as broken_link:
        return show_error(broken_link)


@blueprint.app_errorhandler(UnreadableCookie)
def ask_before_replacing(error: UnreadableCookie) -> ResponseReturnValue:
    """The page sends the same fields to the same address, with the player's answer added."""
    fields = request.form.to_dict()
    fields.pop("csrf_token", None)
    fields.pop("replace", None)
    page = render_template(
        "replace.html",
        form=ReplaceForm(formdata=None),
        fields=fields,
        address=local_address(request.path),
    )
    return page, 409
