"""The text that a player shares. It is always their first result, and says nothing by step."""

from dataclasses import dataclass, replace
from datetime import date

from babel import Locale

from ...challenge import Challenge
from ...game import Game
from ...identity import Identity
from ...player import Player
from ...score import Result
from ...standings import for_link, place_of
from ..i18n import current_language
from ..links import challenge_link
from .standings import animal_of

UNLUCKY = "💥"
SLIP = "🤦"
CROSSED = "🏁"
QUIT = "🏳️"
MOST_REPEATS = 6
ENGLISH_ENDINGS = {"one": "st", "two": "nd", "few": "rd", "other": "th"}


@dataclass(frozen=True)
class Share:
    challenge: Challenge
    link: str | None
    emoji: str
    streak: int
    place: str
    # This is what the player is called until they choose a nickname.
    animal: str


def share_of(player: Player, bridge: Identity, game: Game) -> Share | None:
    """Return None until the player has a result on this bridge."""
    own = player.entry(bridge)
    if not own:
        return None
    table = player.table(bridge)
    challenge = replace(
        Challenge.on(bridge, game, own.score),
        entries=for_link(own, table),
        players=len(table),
        language=current_language(),
    )
    return Share(
        challenge=challenge,
        link=challenge_link(challenge),
        emoji=_emoji_of(own.result),
        streak=player.history.streak_up_to(bridge) if isinstance(bridge, date) else 0,
        place=_ordinal(place_of(own, table)),
        animal=animal_of(own),
    )


def _ordinal(number: int) -> str:
    """English endings depend on the number. Korean has one, so its translations hold it."""
    if current_language() != "en":
        return str(number)
    return f"{number}{ENGLISH_ENDINGS[Locale('en').ordinal_form(number)]}"


def _emoji_of(result: Result) -> str:
    falls = _repeated(UNLUCKY, result.unlucky) + _repeated(SLIP, result.score.slips)
    return falls + (CROSSED if result.score.won else QUIT)


def _repeated(emoji: str, count: int) -> str:
    if count <= MOST_REPEATS:
        return emoji * count
    return f"{emoji}\N{MULTIPLICATION SIGN}{count} "
