"""What the page's script says in the headers of its requests."""

from flask import request
from werkzeug.http import parse_list_header

from . import assets


def wants_next_screen() -> bool:
    """Whether the request asks for the next screen in place of a redirect, to save a round trip."""
    for preference in parse_list_header(request.headers.get("Prefer", "")):
        without_parameters = preference.partition(";")[0]
        name, _, value = without_parameters.lower().partition("=")
        if name.strip() == "return" and value.strip(' "') == "representation":
            return True
    return False


def is_outdated() -> bool:
    """Whether the request is from a script that was loaded before an upgrade."""
    return wants_next_screen() and request.headers.get("Bridge-Assets") != assets.current_version()
