"""The secret key that the game makes for itself when none is set."""

import logging
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

logger = logging.getLogger(__name__)


def default_path() -> Path:
    """Raise RuntimeError if this user has no home folder."""
    path = platformdirs.user_data_path("bridge-web", appauthor=False) / "secret_key"
    return path.expanduser()  # platformdirs may leave a "~" that it cannot expand


def read_or_create(path: Path) -> str:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):  # another start won the race, and its key stands
            _create(path)
            logger.warning(
                "Made a new key in %s. Keep it: losing it loses every record and link.", path
            )
    if not path.stat().st_size:
        time.sleep(0.5)  # without hard links, the winner may still be writing
    # Notepad may put a byte-order mark in front, which this encoding leaves out.
    return path.read_text(encoding="utf-8-sig").strip()


def _create(path: Path) -> None:
    key = secrets.token_hex(32)
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        _write_new(draft, key)
        try:
            path.hardlink_to(draft)  # it appears whole, and never replaces
        except (OSError, NotImplementedError):
            _write_new(path, key)


def _write_new(path: Path, key: str) -> None:
    path.touch(mode=0o600, exist_ok=False)
    with path.open("w", encoding="utf-8") as file:
        print(key, file=file, flush=True)
        os.fsync(file.fileno())
