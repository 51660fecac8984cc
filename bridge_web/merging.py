"""Making one player of what two browsers hold. docs/playing.md has these rules as a table."""

from typing import NamedTuple

from .history import History, Totals
from .profile import Profile
from .records import Records


class Holdings(NamedTuple):
    """All that a records link moves."""

    records: Records
    history: History
    profile: Profile


def merge(ours: Holdings, theirs: Holdings) -> Holdings:
    history, profile = _history_and_profile(ours, theirs)
    if _share_no_game(ours.profile, theirs.profile, profile):
        totals = _added_totals(ours, theirs)
    else:
        totals = _larger_totals(ours, theirs, history)
    better_of_each = ours.records.merge(theirs.records)
    records = better_of_each.merge(Records(totals.played, totals.crossed))
    return Holdings(records, history, profile)


def _history_and_profile(ours: Holdings, theirs: Holdings) -> tuple[History, Profile]:
    # A result names its id by position, so both sides must first count in the same list.
    every_id = Profile(tuple(sorted({*ours.profile.ids, *theirs.profile.ids})))
    our_history = _renumbered(ours.history, ours.profile, every_id)
    their_history = _renumbered(theirs.history, theirs.profile, every_id)
    history = our_history.merge(their_history)
    profile = ours.profile.merge(theirs.profile, wanted=_ids_with_results(history, every_id))
    return _renumbered(history, every_id, profile), profile


def _renumbered(history: History, old: Profile, new: Profile) -> History:
    if not old.ids:
        return history
    return history.with_each_result(lambda result: new.claim(result, old.id_of(result)))


def _ids_with_results(history: History, profile: Profile) -> list[int]:
    """Friends' links may still hold these ids. Those of the latest daily bridges come first."""
    if not profile.ids:
        return []
    daily_ids = [profile.id_of(result) for result in reversed(history.dailies.values())]
    other_ids = sorted(profile.id_of(result) for result in history.others.values())
    return daily_ids + other_ids


def _share_no_game(ours: Profile, theirs: Profile, merged: Profile) -> bool:
    """Whether no merge has joined these two before, and the next will be able to tell."""
    both_have_ids = bool(ours.ids and theirs.ids)
    every_id_is_new_and_kept = len(merged.ids) == len(ours.ids) + len(theirs.ids)
    return both_have_ids and every_id_is_new_and_kept


def _added_totals(ours: Holdings, theirs: Holdings) -> Totals:
    """Every game of both, with a day that both played counted once."""
    in_common = ours.history.totals_in_common(theirs.history)
    return Totals(
        played=ours.records.played + theirs.records.played - in_common.played,
        crossed=ours.records.crossed + theirs.records.crossed - in_common.crossed,
    )


def _larger_totals(ours: Holdings, theirs: Holdings, merged: History) -> Totals:
    """Each day once, and the larger count of the other games, since both may hold them."""
    days = merged.totals
    our_games = _undated_games(ours)
    their_games = _undated_games(theirs)
    return Totals(
        played=days.played + max(our_games.played, their_games.played),
        crossed=days.crossed + max(our_games.crossed, their_games.crossed),
    )


def _undated_games(side: Holdings) -> Totals:
    days = side.history.totals
    return Totals(side.records.played - days.played, side.records.crossed - days.crossed)
