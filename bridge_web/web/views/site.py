"""Routes that never touch the game: the language switch and the health check."""

from flask import Blueprint, Response, abort, g, make_response, redirect, request

from .. import i18n, session
from ..links import local_address
from ..presenters.page import render_error

blueprint = Blueprint("site", __name__)


@blueprint.get("/language/<code>")
def switch_language(code: str) -> Response:
    if code not in i18n.LANGUAGES:
        abort(404)
    # Nobody has pressed it. A browser drops a failed prefetch, and asks again at the press.
    if any(name in request.headers for name in ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")):
        abort(403)
    g.language, page = code, request.args.get("next", "")
    if reason := request.args.get("error"):  # an error has no address to go back to
        response = make_response(render_error(reason, page))
    else:
        # Cookies may be blocked. If the next page gets this and no cookie, it says so.
        query = f"?language={code}" if "check" in request.args and not request.cookies else ""
        query = query or ("?typed=1" if "typed" in request.args else "")
        response = make_response(redirect(local_address(page) + query, 303))
    session.set_cookie(response, i18n.COOKIE_NAME, code)
    return response


@blueprint.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain")
