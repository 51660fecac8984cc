"""다리 건너기, the glass-bridge game: `create_app` serves it, and `game` holds its rules."""

from collections.abc import Mapping
from typing import Any

from . import web
from .hosting import settings

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> web.App:
    """Return the WSGI app. `config` overrides the environment and the defaults."""
    return web.build_app(settings.load(config or {}))
