"""What is done to a request before Flask sees it."""

import re
from collections.abc import Iterable
from string import punctuation
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from .advice import Advice

SAFE_PREFIX = re.compile(r"(/[A-Za-z0-9_.~-]+)*/?")


class TidyRequest:
    """Mends the few things that would make a library fail."""

    def __init__(self, app: WSGIApplication) -> None:
        self.app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Routing refuses a malformed host, and a platform's health probe may send anything.
        if environ.get("PATH_INFO") == "/healthz":
            environ["HTTP_HOST"] = "localhost"
        # A host may end in a colon with no port, which Werkzeug would take for no host at all.
        if "HTTP_HOST" in environ:
            environ["HTTP_HOST"] = environ["HTTP_HOST"].removesuffix(":")
        # Given a range of a file, Flask-Compress would compress that part alone.
        environ.pop("HTTP_RANGE", None)
        # Werkzeug fails on a query whose raw bytes are not UTF-8, but not on escaped ones.
        query = environ.get("QUERY_STRING", "")
        environ["QUERY_STRING"] = quote(query, safe=punctuation, encoding="latin-1")
        return self.app(environ, start_response)


class BehindTlsProxy:
    """Takes the host name and the path prefix from the one proxy in front."""

    def __init__(self, app: WSGIApplication, advice: Advice) -> None:
        self.app = ProxyFix(app, x_for=0, x_proto=0, x_host=1, x_prefix=1)
        self.advice = advice

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.url_scheme"] = "https"
        prefix = environ.get("HTTP_X_FORWARDED_PREFIX", "")
        # A prefix such as "//example.org" would lead every redirect off the site.
        if not SAFE_PREFIX.fullmatch(prefix):
            del environ["HTTP_X_FORWARDED_PREFIX"]
            self.advice.give(
                "Ignored X-Forwarded-Prefix, so links point at /. A prefix looks like "
                "/games/bridge, and holds only ASCII letters, digits and the signs _.~-.",
                prefix,
            )
        return self.app(environ, start_response)
