"""The game's own screens: start, crossing, fallen and result."""

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...game import Game, Rule
from ...player import Play, Player
from ...score import Debrief
from .. import session, sources
from ..forms import RETRY, CommandForm, MoveForm, NicknameForm, StartForm, turn_away
from ..presenters.daily import Stakes, Today
from ..presenters.page import is_from_script, render
from ..presenters.result import results_on
from ..presenters.scene import ILLUSTRATION, Scene

blueprint = Blueprint("game", __name__)


@blueprint.route("/", methods=["GET", "POST"])
def screen() -> ResponseReturnValue:
    player, g.typed = session.load(), "typed" in request.values
    play, form = player.under_way, _form_for(player).load(player.turn)
    if form.is_stale or (form.is_sent and not play):
        return turn_away()
    if play and form.validate_on_submit():
        player = player.advance(_answered(play.game, form).follow(form.then.data or ""))
        session.save(player)
        if not is_from_script():  # which asks for the next screen at once, to save a round trip
            return redirect(url_for(".screen"), 303)
        form = _form_for(player).blank(player.turn)
    if not player.play:
        return _render_start(player, StartForm.blank(""))
    return _render_play(player, player.play, form)


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    player = session.load()
    last = {"length": player.play.game.length, "rule": player.play.game.rule} if player.play else {}
    form = StartForm.load(player.game_id, **last)
    if form.is_stale:
        return turn_away()
    if form.validate_on_submit():
        session.save(player.start(sources.plain_play(form.steps, Rule(form.rule.data))))
        return redirect(url_for(".screen"), 303)
    return _render_start(player, form)


def _form_for(player: Player) -> type[MoveForm] | type[CommandForm]:
    return CommandForm if player.play and player.play.game.has_fallen else MoveForm


def _answered(game: Game, form: MoveForm | CommandForm) -> Game:
    if isinstance(form, MoveForm):
        return game.move(str(form.move.data))
    return game.retry() if form.command.data == RETRY else game.quit()


def _render_start(player: Player, form: StartForm) -> ResponseReturnValue:
    context = {"today": Today(player), "stakes": Stakes(player) if player.under_way else None}
    return render("start.html", play=player.play, form=form, scene=ILLUSTRATION, **context)


def _render_play(player: Player, play: Play, form: MoveForm | CommandForm) -> ResponseReturnValue:
    day = sources.today()
    context = {"play": play, "scene": Scene(play.game), "day": day}
    if not play.game.is_over:
        return render("play.html", form=form, stakes=Stakes(player), **context)
    today, debrief = Today(player), Debrief.of(play.game)
    return render(
        "result.html",
        today=today,
        offers_today=today.is_open and ((play.day or day) < day or not session.is_from(day)),
        debrief=debrief,
        is_lucky=debrief.chance * 5 <= 1 and not play.is_practice,
        naming=NicknameForm.handle(player, url_for(".screen", notice="named")),
        **context | results_on(player, play.identity, play.game, play.rival_entry),
    )
