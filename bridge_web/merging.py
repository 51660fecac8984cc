"""Making one player of what two browsers hold. docs/playing.md has these rules as a table."""

from .history import History, Totals
from .profile import Profile
from .records import Records
from .transfer import Transfer


def merge(ours: Transfer, theirs: Transfer) -> Transfer:
    history = ours.history.merge(theirs.history)
    profile = ours.profile.merge(theirs.profile, wanted=_ids_with_results(history))
    if _share_no_game(ours.profile, theirs.profile, profile):
        totals = _added_totals(ours, theirs)
    else:
        totals = _larger_totals(ours, theirs, history)
    better_of_each = ours.records.merge(theirs.records)
    records = better_of_each.merge(Records(totals.played, totals.crossed))
    return Transfer(records, history.with_each_result(profile.claim), profile)


def _ids_with_results(history: History) -> list[int]:
    """Friends' links may still hold these ids. Those of the latest daily bridges come first."""
    daily_ids = [result.player_id for result in reversed(history.dailies.values())]
    other_ids = sorted(result.player_id for result in history.others.values())
    return daily_ids + other_ids


def _share_no_game(ours: Profile, theirs: Profile, merged: Profile) -> bool:
    """Whether no merge has joined these two before, and the next will be able to tell."""
    both_have_ids = bool(ours.ids and theirs.ids)
    every_id_is_new_and_kept = len(merged.ids) == len(ours.ids) + len(theirs.ids)
    return both_have_ids and every_id_is_new_and_kept


def _added_totals(ours: Transfer, theirs: Transfer) -> Totals:
    """Every game of both, with a day that both played counted once."""
    in_common = ours.history.totals_in_common(theirs.history)
    return Totals(
        played=ours.records.played + theirs.records.played - in_common.played,
        crossed=ours.records.crossed + theirs.records.crossed - in_common.crossed,
    )


def _larger_totals(ours: Transfer, theirs: Transfer, merged: History) -> Totals:
    """Each day once, and the larger count of the other games, since both may hold them."""
    days = merged.totals
    our_games = _undated_games(ours)
    their_games = _undated_games(theirs)
    return Totals(
        played=days.played + max(our_games.played, their_games.played),
        crossed=days.crossed + max(our_games.crossed, their_games.crossed),
    )


def _undated_games(side: Transfer) -> Totals:
    days = side.history.totals
    return Totals(side.records.played - days.played, side.records.crossed - days.crossed)
