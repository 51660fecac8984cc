"""다리 건너기, the glass-bridge game: `create_app` serves it, and `game` holds its rules."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .web import App

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> "App":
    """Return the WSGI app. `config` overrides the environment and the defaults."""
    # Imported here, so that a program that wants only the rules does not load Flask.
    from .hosting import settings
    from .web import build_app

    return build_app(settings.load(config or {}))
