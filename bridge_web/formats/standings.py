"""The standings cookie: one table after another, compressed."""

import zlib
from io import BytesIO
from typing import NamedTuple

from .layout import Flag, Layout, OneByte, SixBytes, has_more
from .parts import Entry, pack_entry, read_entry


class TableHead(NamedTuple):
    """The entries follow it."""

    is_daily: Flag
    number: SixBytes
    entry_count: OneByte


class Table(NamedTuple):
    is_daily: bool
    number: int
    entries: list[Entry]


TABLE_HEAD = Layout(TableHead)


def pack(tables: list[Table]) -> bytes:
    # The same friends are in every table, so compression makes room for several.
    return zlib.compress(b"".join(_pack_table(table) for table in tables))


def unpack(packed: bytes) -> list[Table]:
    stream = BytesIO(zlib.decompress(packed))
    tables = []
    while has_more(stream):
        head = TABLE_HEAD.read(stream)
        entries = [read_entry(stream) for _ in range(head.entry_count)]
        tables.append(Table(head.is_daily, head.number, entries))
    return tables


def _pack_table(table: Table) -> bytes:
    head = TABLE_HEAD.pack(TableHead(table.is_daily, table.number, len(table.entries)))
    return head + b"".join(pack_entry(entry) for entry in table.entries)
