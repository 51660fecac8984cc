"""The secret key that the game makes for itself when none is set."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs


def default_path() -> Path:
    return platformdirs.user_data_path("bridge-web", appauthor=False) / "secret_key"


def read_or_create(path: Path) -> str:
    if not path.exists():
        _create(path)
    return path.read_text(encoding="utf-8").strip()


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            print(secrets.token_hex(32), file=file, flush=True)
            os.fsync(file.fileno())
        # A link appears whole and never replaces, so racing processes all read the winner's key.
        with suppress(FileExistsError):
            path.hardlink_to(draft)
