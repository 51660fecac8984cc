"""What the player sees when a view, or a check before it, raises an exception."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, current_app, g, make_response, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import BadHost, HTTPException, SecurityError
from werkzeug.routing import Rule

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
        rule, arguments = current_app.url_map.bind("").match(request.path, "GET", return_rule=True)
    except HTTPException:
        return show_error(error)
    if _takes_the_refused_method(rule):
        # Calling this view would do what has just been refused.
        return show_error(error)
    g.notice = turns.notice_of_refusal()
    try:
        response = make_response(_show_page(rule, arguments))
    except Exception as failure:
        # Flask looks for no handler of an exception that is raised inside another's handler.
        return current_app.handle_user_exception(failure)
    if response.status_code == 200:
        response.status_code = 400
    return response


def _takes_the_refused_method(rule: Rule) -> bool:
    views = current_app.view_functions
    is_same_view = views[rule.endpoint] is views.get(str(request.endpoint))
    return is_same_view or request.method in (rule.methods or ())


def _show_page(rule: Rule, arguments: Mapping[str, Any]) -> ResponseReturnValue:
    """Run a page's view, but only after every hook that a GET of that page would run."""
    refused_method = request.method
    request.url_rule = rule
    request.view_args = dict(arguments)
    request.method = "GET"
    try:
        answer_of_a_hook = current_app.preprocess_request()
    finally:
        # A form fills itself with what was typed only while the request is a submission.
        request.method = refused_method
    if answer_of_a_hook is not None:
        return answer_of_a_hook
    return current_app.dispatch_request()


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
