"""Fields of fixed sizes. A named tuple lists them in order, and each one's type gives its bits.

`struct` cannot do this, because it has no single bits and no numbers of three bytes.
"""

from collections.abc import Callable
from io import BytesIO
from typing import Annotated, Any, Generic, TypeVar, get_args, get_type_hints

Bit = Annotated[bool, 1]
TwoBits = Annotated[int, 2]
ThreeBits = Annotated[int, 3]
# This is a whole byte that holds 0 or 1.
Flag = Annotated[bool, 8]
OneByte = Annotated[int, 8]
TwoBytes = Annotated[int, 16]
ThreeBytes = Annotated[int, 24]
FourBytes = Annotated[int, 32]

Fields = TypeVar("Fields", bound=tuple[Any, ...])


class Layout(Generic[Fields]):
    """The fields are stored as one big-endian number, with the first in its highest bits."""

    def __init__(self, kind: Callable[..., Fields]) -> None:
        hints = get_type_hints(kind, include_extras=True)
        self.kind = kind
        self.types_and_bits = [get_args(hint) for hint in hints.values()]
        self.size = sum(bits for _, bits in self.types_and_bits) // 8

    def pack(self, fields: Fields) -> bytes:
        number = 0
        for value, (_, bits) in zip(fields, self.types_and_bits, strict=True):
            if not 0 <= value < 2**bits:
                raise ValueError(f"a field of {bits} bits cannot hold {value}")
            number = number * 2**bits + value
        return number.to_bytes(self.size)

    def read(self, stream: BytesIO) -> Fields:
        number = read_number(stream, self.size)
        values = []
        for value_type, bits in reversed(self.types_and_bits):
            number, value = divmod(number, 2**bits)
            values.append(value_type(value))
        return self.kind(*reversed(values))


def pack_capped(number: int, size: int) -> bytes:
    """The nearest number that this many bytes hold."""
    largest = 2 ** (8 * size) - 1
    return min(max(number, 0), largest).to_bytes(size)


def read_bytes(stream: BytesIO, size: int) -> bytes:
    content = stream.read(size)
    if len(content) < size:
        raise ValueError("the bytes are cut short")
    return content


def read_number(stream: BytesIO, size: int) -> int:
    return int.from_bytes(read_bytes(stream, size))


def has_more(stream: BytesIO) -> bool:
    return stream.tell() < len(stream.getvalue())


def require_end(stream: BytesIO) -> None:
    if has_more(stream):
        raise ValueError("the bytes are too long")
