"""A history: three counts, and then that many runs, daily bridges and other bridges."""

from io import BytesIO
from typing import NamedTuple

from .layout import Layout, OneByte, ThreeBytes, read_number, require_end
from .parts import RESULT, Result

DAY_SIZE = 3
BRIDGE_NUMBER_SIZE = 6


class Counts(NamedTuple):
    runs: OneByte
    dailies: OneByte
    others: OneByte


class Run(NamedTuple):
    first_day: ThreeBytes
    last_day: ThreeBytes


class History(NamedTuple):
    runs: list[Run]
    # Each result follows its key, which is a day here and a bridge's number in `others`.
    dailies: dict[int, Result]
    others: dict[int, Result]


COUNTS = Layout(Counts)
RUN = Layout(Run)


def pack(history: History) -> bytes:
    counts = COUNTS.pack(Counts(len(history.runs), len(history.dailies), len(history.others)))
    runs = b"".join(RUN.pack(run) for run in history.runs)
    dailies = _pack_results(history.dailies, DAY_SIZE)
    others = _pack_results(history.others, BRIDGE_NUMBER_SIZE)
    return counts + runs + dailies + others


def unpack(content: bytes) -> History:
    stream = BytesIO(content)
    counts = COUNTS.read(stream)
    runs = [RUN.read(stream) for _ in range(counts.runs)]
    dailies = _read_results(stream, counts.dailies, DAY_SIZE)
    others = _read_results(stream, counts.others, BRIDGE_NUMBER_SIZE)
    require_end(stream)
    return History(runs, dailies, others)


def _pack_results(results: dict[int, Result], key_size: int) -> bytes:
    return b"".join(key.to_bytes(key_size) + RESULT.pack(result) for key, result in results.items())


def _read_results(stream: BytesIO, count: int, key_size: int) -> dict[int, Result]:
    results = {}
    for _ in range(count):
        key = read_number(stream, key_size)
        results[key] = RESULT.read(stream)
    return results
