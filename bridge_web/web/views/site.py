"""Routes that never touch the game: the language switch and the health check."""

from urllib.parse import quote

from flask import Blueprint, Response, abort, current_app, redirect, request
from flask.typing import ResponseReturnValue

from .. import i18n

blueprint = Blueprint("site", __name__)


@blueprint.get("/language/<code>")
def switch_language(code: str) -> ResponseReturnValue:
    if code not in i18n.LANGUAGES:
        abort(404)
    # One leading slash and a quoted rest can only be a path on this site.
    page = quote(request.args.get("next", "").lstrip("/"))
    response = redirect(f"{request.script_root}/{page}", 303)
    response.set_cookie(
        i18n.COOKIE_NAME,
        code,
        max_age=current_app.permanent_session_lifetime,
        path=current_app.session_interface.get_cookie_path(current_app),
        secure=current_app.config["SESSION_COOKIE_SECURE"],
        httponly=True,
        samesite="Lax",
    )
    return response


@blueprint.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain")
