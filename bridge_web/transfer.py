"""What a records link carries from one browser to another."""

from dataclasses import dataclass

from .history import History
from .profile import Profile
from .records import Records


@dataclass(frozen=True)
class Transfer:
    records: Records
    history: History
    profile: Profile
    # Friends' rows stay behind, so the merge page needs to know that there are some.
    has_friends: bool = False
