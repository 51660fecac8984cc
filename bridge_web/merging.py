"""Making one player of what two browsers hold."""

from collections.abc import Collection

from .history import History
from .identity import Identity
from .transfer import Transfer


def merge(
    ours: Transfer, theirs: Transfer, browser: int, wanted_bridges: Collection[Identity]
) -> Transfer:
    history = ours.history.merge(theirs.history, wanted_bridges)
    profile = ours.profile.merge(theirs.profile, wanted=_ids_with_results(history))
    records = ours.records.merge(theirs.records, browser).with_streaks_of(history)
    return Transfer(records, history.with_each_result(profile.claim), profile)


def _ids_with_results(history: History) -> list[int]:
    """Friends' links may still hold these ids. Those of the latest daily bridges come first."""
    daily_ids = [result.player_id for result in reversed(history.dailies.values())]
    other_ids = sorted(result.player_id for result in history.others.values())
    return daily_ids + other_ids
