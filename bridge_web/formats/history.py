"""A history: three counts, and then that many runs, daily bridges and other bridges."""

from datetime import date
from io import BytesIO

from ..history import History, Run
from .layout import read_bytes, read_number, require_end
from .parts import BRIDGE_NUMBER_SIZE, pack_result, read_result

DAY_SIZE = 3


def pack_history(history: History, ids: tuple[int, ...]) -> bytes:
    content = bytes([len(history.runs), len(history.dailies), len(history.others)])
    for run in history.runs:
        content += run.first.to_bytes(DAY_SIZE) + run.last.to_bytes(DAY_SIZE)
    for day, result in history.dailies.items():
        content += day.toordinal().to_bytes(DAY_SIZE) + pack_result(result, ids)
    for number, result in history.others.items():
        content += number.to_bytes(BRIDGE_NUMBER_SIZE) + pack_result(result, ids)
    return content


def read_history(stream: BytesIO, ids: tuple[int, ...]) -> History:
    """A history is always the last thing in its stream."""
    run_count, daily_count, other_count = read_bytes(stream, 3)
    runs = []
    for _ in range(run_count):
        runs.append(Run(read_number(stream, DAY_SIZE), read_number(stream, DAY_SIZE)))
    dailies = {}
    for _ in range(daily_count):
        day = date.fromordinal(read_number(stream, DAY_SIZE))
        dailies[day] = read_result(stream, ids)
    others = {}
    for _ in range(other_count):
        number = read_number(stream, BRIDGE_NUMBER_SIZE)
        others[number] = read_result(stream, ids)
    require_end(stream)
    return History(dailies, others, tuple(runs))
