"""Error pages, and the question that comes before an unreadable cookie is replaced."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadHost, Conflict, HTTPException, SecurityError

from ..forms import ReplaceForm
from ..links import local_address
from ..presenters.page import render_error

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(HTTPException)
def error_page(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if isinstance(error, SecurityError) or isinstance(request.routing_exception, BadHost):
        # The host was refused, so there is no address to load a style from or to link to.
        return render_template("host.txt"), status, {"Content-Type": "text/plain; charset=utf-8"}
    # The game's own `abort`s name a reason where Werkzeug's have a sentence.
    reason = str(status) if " " in str(error.description) else str(error.description)
    return render_error(reason, request.path, status), status, error.get_headers()


@blueprint.app_errorhandler(Conflict)
def ask_before_replacing(error: Conflict) -> ResponseReturnValue:
    """The page sends the same form again, with the answer added."""
    form, action = ReplaceForm.blank(request.form.get("turn", "")), local_address(request.path)
    fields = {name: value for name, value in request.form.items() if name not in form}
    return render_template("replace.html", form=form, fields=fields, action=action), 409
