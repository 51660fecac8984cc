"""Warnings for the host, about a setting that a request has shown to be wrong."""

import logging
import time

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_REPEATS = 3600


class Advice:
    """Anyone can send such a request, so a warning is seldom repeated and quotes little of it."""

    def __init__(self) -> None:
        self.next_due: dict[str, float] = {}

    def give(self, warning: str, value_sent: str) -> None:
        now = time.monotonic()
        if now < self.next_due.get(warning, now):
            return
        self.next_due[warning] = now + SECONDS_BETWEEN_REPEATS
        # This escapes line breaks and terminal codes, so no request can write a line of its own.
        logger.warning("%s The request said %.80a.", warning, value_sent)
