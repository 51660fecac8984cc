"""The standings cookie: the tables, compressed, and then one more byte for each table."""

import zlib
from io import BytesIO
from typing import NamedTuple

from .layout import Flag, Layout, OneByte, SixBytes, has_more
from .parts import Entry, pack_entry, read_entry

MOST_FRIENDS = 255


class TableHead(NamedTuple):
    """The entries follow it."""

    is_daily: Flag
    number: SixBytes
    entry_count: OneByte


class Table(NamedTuple):
    is_daily: bool
    number: int
    entries: list[Entry]
    # This is the table's last byte: 0 if no row can be missing, or else the fewest friends that
    # have played. It is None in an older cookie, which ends with the compressed data.
    friends_if_cut: int | None


TABLE_HEAD = Layout(TableHead)


def pack(tables: list[Table]) -> bytes:
    # The same friends are in every table, so compression makes room for several.
    compressed = zlib.compress(b"".join(_pack_table(table) for table in tables))
    last_bytes = bytes(min(table.friends_if_cut or 0, MOST_FRIENDS) for table in tables)
    return compressed + last_bytes


def unpack(packed: bytes) -> list[Table]:
    decompressor = zlib.decompressobj()
    stream = BytesIO(decompressor.decompress(packed))
    last_bytes = iter(decompressor.unused_data)
    tables = []
    while has_more(stream):
        head = TABLE_HEAD.read(stream)
        entries = [read_entry(stream) for _ in range(head.entry_count)]
        tables.append(Table(head.is_daily, head.number, entries, next(last_bytes, None)))
    return tables


def _pack_table(table: Table) -> bytes:
    head = TABLE_HEAD.pack(TableHead(table.is_daily, table.number, len(table.entries)))
    return head + b"".join(pack_entry(entry) for entry in table.entries)
