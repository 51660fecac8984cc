"""Hide and authenticate bytes under the server's keys."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF


class Seal:
    """The first key seals and any key opens. A token serves one purpose only."""

    def __init__(self, keys: Sequence[str], purpose: str) -> None:
        self._fernet = MultiFernet([_fernet_for(key, purpose) for key in keys])

    def close(self, content: bytes) -> str:
        # Fernet shows its time stamp in the clear, so every token gets the same one.
        return _unpadded(self._fernet.encrypt_at_time(content, 0))

    def open(self, token: str) -> bytes:
        """Return the content, or raise ValueError for a token that `close` did not make."""
        padded = token + "=" * (-len(token) % 4)
        # Base64 decoders forgive stray characters and spare bits; an altered token must fail.
        if _unpadded(urlsafe_b64encode(urlsafe_b64decode(padded))) != token:
            raise ValueError("the token is not canonical base64")
        try:
            return self._fernet.decrypt(padded)
        except InvalidToken as error:
            raise ValueError("no key opens the token") from error


def _fernet_for(key: str, purpose: str) -> Fernet:
    derivation = HKDF(SHA256(), length=32, salt=None, info=f"bridge-web {purpose}".encode())
    return Fernet(urlsafe_b64encode(derivation.derive(key.encode())))


def _unpadded(token: bytes) -> str:
    # Messengers cut a trailing "=" off a link.
    return token.decode().rstrip("=")
