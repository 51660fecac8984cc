"""The nickname form, which the result, today's bridge and the invitation all take."""

from dataclasses import replace

from flask import render_template, request

from ..player import Player
from . import sources, store
from .forms import NicknameForm
from .links import local_address


def is_sent() -> bool:
    return "nickname" in request.form


def form_for(player: Player) -> NicknameForm:
    """The form, holding the nickname that was sent, or else the saved one."""
    return NicknameForm(request.form, nickname=player.profile.name.text)


def save(player: Player, form: NicknameForm) -> None:
    """A nickname belongs to no game, so its form is never out of date."""
    seconds = int(sources.now().timestamp())
    profile = player.profile.renamed(form.nickname.data or "", seconds)
    store.save(replace(player, profile=profile))


def render_alone(form: NicknameForm) -> str:
    """A page for a refused nickname whose own screen has gone, as it does at midnight."""
    return render_template("nickname.html", form=form, address=local_address(request.path))
