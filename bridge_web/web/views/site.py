"""Routes that never touch the game: the language switch and the health check."""

from flask import Blueprint, Response, abort, g, make_response, redirect, request

from .. import cookies, i18n
from ..error_page import explanations, render_error
from ..links import local_address

blueprint = Blueprint("site", __name__)


@blueprint.get("/language/<code>")
def switch_language(code: str) -> Response:
    if code not in i18n.LANGUAGES:
        abort(404)
    g.language = code
    page, reason = request.args.get("next", ""), request.args.get("error", "")
    # An error is explained here and now: it has no address, and cookies may be blocked.
    is_error = reason in explanations()
    response = make_response(
        render_error(reason, page) if is_error else redirect(local_address(page), 303)
    )
    cookies.set_cookie(response, i18n.COOKIE_NAME, code)
    return response


@blueprint.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain")
