"""Hide and authenticate bytes under the server's keys."""

import re
import string
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress
from math import ceil, floor, log2

from cryptography.exceptions import InvalidTag
from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
BITS_A_DIGIT = log2(len(DIGITS))
# Decoding takes time by the square of the length, so a longer token is refused unread.
LONGEST_SHORT_TOKEN = 1000


class Seal:
    """The first key seals and any key opens. A token serves one purpose only."""

    def __init__(self, keys: Sequence[str], purpose: str) -> None:
        fernets = [Fernet(urlsafe_b64encode(_derive(key, purpose))) for key in keys]
        self._fernet = MultiFernet(fernets)
        self._short_ciphers = [AESSIV(_derive(key, f"short {purpose}")) for key in keys]

    def close(self, content: bytes) -> str:
        # Fernet shows its time stamp in the clear, so every token gets the same one.
        return _unpadded(self._fernet.encrypt_at_time(content, 0))

    def open(self, token: str) -> bytes:
        """Return the content, or raise ValueError for a token that `close` did not make."""
        # Base64 decoders forgive stray characters and spare bits; an altered token must fail.
        if not re.fullmatch("[A-Za-z0-9_-]*", token):
            raise ValueError("the token is not URL-safe base64")
        padded = token + "=" * (-len(token) % 4)
        if _unpadded(urlsafe_b64encode(urlsafe_b64decode(padded))) != token:
            raise ValueError("the token is not canonical base64")
        try:
            return self._fernet.decrypt(padded)
        except InvalidToken as error:
            raise ValueError("no key opens the token") from error

    def close_short(self, content: bytes) -> str:
        """For links: only letters and digits, and the same token for the same content."""
        return _to_base_62(self._short_ciphers[0].encrypt(content, None))

    def open_short(self, token: str) -> bytes:
        """Return the content, or raise ValueError for a token that `close_short` did not make."""
        return self._decrypt(_from_base_62(token))

    def short_token_in(self, text: str) -> str:
        """The token that `text` begins with, whatever follows it. Raise ValueError for none."""
        digits = re.split(f"[^{DIGITS}]", text[:LONGEST_SHORT_TOKEN])[0]
        number = _value_of(digits)
        for end in range(len(digits), 0, -1):
            with suppress(ValueError, OverflowError):
                self._decrypt(number.to_bytes(_bytes_in(end)))
                return digits[:end]
            number //= len(DIGITS)
        raise ValueError("no key opens the token")

    def _decrypt(self, sealed: bytes) -> bytes:
        for cipher in self._short_ciphers:
            with suppress(InvalidTag):
                return cipher.decrypt(sealed, None)
        raise ValueError("no key opens the token")


def _derive(key: str, purpose: str) -> bytes:
    derivation = HKDF(SHA256(), length=32, salt=None, info=f"bridge-web {purpose}".encode())
    return derivation.derive(key.encode())


def _to_base_62(content: bytes) -> str:
    number = int.from_bytes(content)
    digits = []
    for _ in range(ceil(len(content) * 8 / BITS_A_DIGIT)):
        number, digit = divmod(number, len(DIGITS))
        digits.append(DIGITS[digit])
    return "".join(reversed(digits))


def _from_base_62(token: str) -> bytes:
    if len(token) > LONGEST_SHORT_TOKEN or not set(token) <= set(DIGITS):
        raise ValueError("the token is not base 62")
    number = _value_of(token)
    size = _bytes_in(len(token))
    # Spare bits or a zero in front would let an altered token open.
    if number.bit_length() > size * 8:
        raise ValueError("the token has spare bits")
    content = number.to_bytes(size)
    if _to_base_62(content) != token:
        raise ValueError("the token is not canonical base 62")
    return content


def _bytes_in(digit_count: int) -> int:
    return floor(digit_count * BITS_A_DIGIT / 8)


def _value_of(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(DIGITS) + DIGITS.index(digit)
    return number


def _unpadded(token: bytes) -> str:
    # Messengers cut a trailing "=" off a link.
    return token.decode().rstrip("=")
