"""Many generated requests, of which none may get a 500."""

import logging
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from ..support.generated import Generator

SEEDS, REQUESTS_A_SEED = range(1, 11), 10_000


def _run(seed):
    # Thousands of these requests carry a bad prefix, and their warnings would bury the report.
    logging.disable(logging.WARNING)
    return Generator(seed).run(REQUESTS_A_SEED)


def report():
    with ProcessPoolExecutor() as pool:
        statuses = sum(pool.map(_run, SEEDS), Counter())
    print(f"{statuses.total()} requests: {dict(sorted(statuses.items()))}")
    assert max(statuses) < 500
