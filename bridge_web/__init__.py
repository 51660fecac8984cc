"""다리 건너기, the glass-bridge game: `create_app` serves it, and `game` holds its rules."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(
    config: Mapping[str, Any] | None = None,
    *,
    draw: Callable[[], int] | None = None,
    clock: Callable[[], datetime] | None = None,
) -> "Flask":
    """Return the WSGI app. `config` overrides the environment and the defaults.

    For tests, `draw` gives 1 (up) or 0 for each step of a plain bridge, and `clock` an aware time.
    """
    # Imported here, so that a program that wants only the rules does not load Flask.
    from .hosting import settings
    from .web import build_app

    app = build_app(settings.load(config or {}))
    app.extensions.update(draw=draw, clock=clock)
    return app
