"""Routes that never touch the game: the language switch, stray files and the health check."""

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    g,
    make_response,
    redirect,
    render_template,
    request,
)

from .. import cookies, i18n, routes, typed_play
from ..links import local_address
from ..presenters.error import error_page_named

blueprint = Blueprint("site", __name__)

PREFETCH_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


@blueprint.get("/language/<code>")
def switch_language(code: str) -> Response:
    if code not in i18n.LANGUAGES:
        abort(404)
    # Nobody has pressed the link yet. A browser drops a failed prefetch, and asks again later.
    if any(header in request.headers for header in PREFETCH_HEADERS):
        abort(403)
    g.language = code
    path = request.args.get("next", "")
    error = error_page_named(request.args.get("error", ""), path)
    if error:
        # An error page has no address to go back to, so it is drawn again here.
        response = make_response(render_template("error.html", error=error))
    else:
        response = make_response(redirect(_way_back(path, code), 303))
    cookies.set_cookie(response, i18n.COOKIE_NAME, code)
    return response


@blueprint.get("/static/<version>/<path:filename>")
def file_of_another_version(version: str, filename: str) -> Response:
    """During a rolling deploy, a page from one release may ask another for its files."""
    response = current_app.send_static_file(filename)
    # A browser must not go on taking our file for that version's.
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain")


def _way_back(path: str, code: str) -> str:
    address = local_address(path)
    endpoint, _ = routes.page_at(path)
    if not routes.is_games(endpoint):
        return address
    if "check" in request.args and not request.cookies:
        # Cookies may be blocked. If the next page gets this and still no cookie, it says so.
        return f"{address}?language={code}"
    if typed_play.is_open():
        return f"{address}?typed=1"
    return address
