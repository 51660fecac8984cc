"""The standings on a bridge, and the share text: always a first result, and nothing by step."""

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import Any

from babel import Locale
from flask_babel import gettext

from ...challenge import Challenge, Identity
from ...game import Game
from ...player import Player
from ...standings import FIRST_ID, Entry, Name, for_link, place_of, ranked
from ..i18n import choose_language
from ..links import challenge_link

ANIMALS = "🐶🐱🐭🐹🐰🦊🐻🐼🐨🐯🦁🐮🐷🐸🐵🐔🐧🦉🐢🐙🦀🐳🦄🐝"
UNLUCKY, SLIP, CROSSED, QUIT = "💥", "🤦", "🏁", "🏳️"
MOST_REPEATS = 6


def name_of(entry: Entry) -> str:
    animal = ANIMALS[entry.id % len(ANIMALS)]
    return entry.name.text or (animal if entry.id >= FIRST_ID else gettext("Friend"))


class Standings:
    def __init__(self, player: Player, bridge: Identity, sender: Entry | None) -> None:
        own, table, rival = player.entry(bridge), player.table(bridge), None
        if sender and sender.id not in player.profile.ids:
            rival = next((entry for entry in table if entry.id == sender.id), sender)
            table = ranked([*table, rival])  # a full table may have had no room for the sender
        names = Counter(map(name_of, table))
        self.rival = name_of(rival) if rival else None
        self.verdict = own.score.against(rival.score) if own and rival else None
        self.rows = [
            {
                "place": place_of(entry, table),
                "name": name_of(entry),
                # It tells namesakes apart, and is the same for everyone who sees it.
                "tag": f"#{entry.id % 9973:04}" if names[name_of(entry)] > 1 else "",
                "score": entry.score,
                "is_you": entry == own,
            }
            for entry in table
        ]


class Share:
    def __init__(self, player: Player, bridge: Identity, game: Game, own: Entry) -> None:
        table, language = player.table(bridge), choose_language()
        bare, entries = Challenge.on(bridge, game, own.score), for_link(own, table)
        self.challenge = replace(bare, entries=entries, players=len(table), language=language)
        self.link, self.animal = challenge_link(self.challenge), name_of(replace(own, name=Name()))
        self.streak = player.history.streak_up_to(bridge) if isinstance(bridge, date) else 0
        self.place = place_of(own, table)
        self.place_form = Locale(language).ordinal_form(self.place)  # "two" for 2nd, in English
        falls = _repeated(UNLUCKY, own.result.unlucky) + _repeated(SLIP, own.score.slips)
        self.emoji = falls + (CROSSED if own.score.won else QUIT)


def results_on(player: Player, bridge: Identity, game: Game, rival: Entry | None) -> dict[str, Any]:
    """The `standings` and, once the player has a result, the `share` text."""
    own = player.entry(bridge)
    share = Share(player, bridge, game, own) if own else None
    return {"standings": Standings(player, bridge, rival), "share": share}


def _repeated(emoji: str, count: int) -> str:
    return emoji * count if count <= MOST_REPEATS else f"{emoji}\N{MULTIPLICATION SIGN}{count} "
