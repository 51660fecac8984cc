"""The game's own reasons for an error page. presenters/error.py has the words for each."""

from werkzeug.exceptions import BadRequest, Conflict, NotFound


class CookiesBlocked(BadRequest):
    """A form came back without any of the cookies that were set with its page."""


class CookieLost(BadRequest):
    """A form that was drawn for a game came back without that game's cookie."""


class CutChallengeLink(NotFound):
    """A challenge link is too short to be one."""


class UnreadableChallengeLink(NotFound):
    """A challenge link is long enough, but none of this server's keys opens it."""


class UnreadableRecordsLink(NotFound):
    """None of this server's keys opens a link that moves records."""


class UnreadableCookie(Conflict):
    """Saving would replace a cookie that cannot be read, and the player has not agreed to that."""
