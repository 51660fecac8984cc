"""The text that a player shares. It is always their first result, and says nothing by step."""

from dataclasses import dataclass
from datetime import date

from ...challenge import Challenge
from ...game import Game
from ...identity import Identity
from ...player import Player
from ...score import Result
from ..i18n import current_language
from ..links import link_to_challenge
from .today import SHORTEST_STREAK_SHOWN

UNLUCKY = "💥"
SLIP = "🤦"
MOST_REPEATS = 6


@dataclass(frozen=True)
class Share:
    challenge: Challenge
    link: str | None
    # There is one emoji for each fall.
    falls: str
    streak: int | None
    nickname: str


def share_of(player: Player, bridge: Identity, game: Game) -> Share | None:
    """Return None until the player has a result on this bridge."""
    own = player.entry(bridge)
    if not own:
        return None
    table = player.table(bridge)
    challenge = Challenge(
        game=Game(game.bridge, game.rule),
        identity=bridge,
        entries=table.for_link(own),
        players=table.fewest_players(has_played=True),
        language=current_language(),
    )
    return Share(
        challenge=challenge,
        link=link_to_challenge(challenge),
        falls=_falls_in(own.result),
        streak=_streak_up_to(bridge, player),
        nickname=own.name.text,
    )


def _streak_up_to(bridge: Identity, player: Player) -> int | None:
    days = player.history.streak_up_to(bridge) if isinstance(bridge, date) else 0
    return days if days >= SHORTEST_STREAK_SHOWN else None


def _falls_in(result: Result) -> str:
    return _repeated(UNLUCKY, result.unlucky) + _repeated(SLIP, result.score.slips)


def _repeated(emoji: str, count: int) -> str:
    if count <= MOST_REPEATS:
        return emoji * count
    return f"{emoji}\N{MULTIPLICATION SIGN}{count} "
