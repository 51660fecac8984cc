"""The nickname form, which the result, today's bridge and the invitation all take."""

from collections.abc import Callable
from dataclasses import replace

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..player import Player
from . import sources, store
from .forms import NicknameForm
from .links import local_address


def is_sent() -> bool:
    return "nickname" in request.form


def form_for(player: Player) -> NicknameForm:
    """The form, holding the nickname that was sent, or else the saved one."""
    return NicknameForm(request.form, nickname=player.profile.name.text)


def rename(
    player: Player, next_address: str, render_screen: Callable[[NicknameForm], str] | None
) -> ResponseReturnValue:
    """Save the nickname that was sent. It belongs to no game, so its form is never out of date.

    `render_screen` shows a refusal. It is None where that screen has gone, as it does at midnight.
    """
    form = form_for(player)
    if not form.validate():
        render = render_screen or _render_alone
        return render(form), 422
    seconds = int(sources.now().timestamp())
    profile = player.profile.renamed(form.nickname.data or "", seconds)
    store.save(replace(player, profile=profile))
    return redirect(next_address, 303)


def _render_alone(form: NicknameForm) -> str:
    return render_template("nickname.html", form=form, address=local_address(request.path))
