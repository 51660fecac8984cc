"""The one place where the content of an older cookie becomes today's."""

from collections.abc import Callable
from typing import Any

# Add a field rather than raising this: an earlier release cannot read a higher version at all.
VERSION = 1
# Each function turns the content of its version into that of the next.
UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


def upgrade(stored: dict[str, Any]) -> dict[str, Any] | None:
    """Return the content at VERSION, or None if no release up to this one wrote it."""
    version = stored.get("version")
    while isinstance(version, int) and version in UPGRADES:
        stored, version = UPGRADES[version](stored), version + 1
    return stored | {"version": version} if version == VERSION else None
