"""The standings cookie: the tables, compressed, and then two runs of a byte for each table."""

import zlib
from collections.abc import Collection
from io import BytesIO

from ..identity import Identity
from ..seal import Seal
from ..standings import Table, Tables, shrunk
from .layout import has_more, pack_capped, read_number
from .parts import pack_entry, pack_identity, read_entry, read_identity

# Once this many bytes are sealed, they make a cookie of just under 1,500.
MOST_BYTES = 959
# A link held at most this many rows when the cookie did not yet say which tables were cut.
ROWS_IN_A_FULL_LINK = 8
SURE_PLACES_IN_AN_OLDER_COOKIE = 7


def write(tables: Tables, seal: Seal, in_use: Collection[Identity]) -> str:
    """Leave out whatever does not fit. The tables in use are the last to go."""
    while len(_pack(tables)) > MOST_BYTES:
        tables = shrunk(tables, in_use)
    return seal.close(_pack(tables))


def read(token: str, seal: Seal) -> Tables:
    """Raise ValueError for a token that is cut or altered."""
    decompressor = zlib.decompressobj()
    stream = BytesIO(decompressor.decompress(seal.open(token)))
    rows_on = {}
    while has_more(stream):
        bridge = read_identity(stream)
        row_count = read_number(stream, 1)
        rows_on[bridge] = tuple(read_entry(stream) for _ in range(row_count))

    # An earlier release never looks past the compressed data, and its cookies end there.
    friend_counts = iter(decompressor.unused_data[: len(rows_on)])
    sure_place_counts = iter(decompressor.unused_data[len(rows_on) :])
    tables = {}
    for bridge, rows in rows_on.items():
        friends = next(friend_counts, _friends_in_an_older_cookie(len(rows)))
        sure_places = next(sure_place_counts, SURE_PLACES_IN_AN_OLDER_COOKIE)
        tables[bridge] = Table(rows, friends, sure_places)
    return tables


def _pack(tables: Tables) -> bytes:
    content = b""
    for bridge, table in tables.items():
        entries = b"".join(pack_entry(entry) for entry in table.entries)
        content += pack_identity(bridge) + len(table.entries).to_bytes(1) + entries
    friend_counts = b"".join(pack_capped(table.friends_if_cut, 1) for table in tables.values())
    sure_place_counts = bytes(table.sure_places for table in tables.values())
    # The same friends are in every table, so compression makes room for several.
    return zlib.compress(content) + friend_counts + sure_place_counts


def _friends_in_an_older_cookie(rows: int) -> int:
    """It has no counts, so any table that could be from a full link may be cut."""
    # One of the rows may be the player's own.
    return rows - 1 if rows >= ROWS_IN_A_FULL_LINK else 0
