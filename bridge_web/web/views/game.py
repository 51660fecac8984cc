"""The game's own screens: start, crossing, fallen and result."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...game import Game, Rule
from ...play import Play
from ...player import Player
from .. import nickname, script, sources, store, turns
from ..forms import ONE_TAP_LENGTHS, RETRY, CommandForm, MoveForm, NicknameForm, StartForm
from ..presenters.ending import ending_of
from ..presenters.progress import progress_of
from ..presenters.scene import ILLUSTRATION, picture_of, scene_of
from ..presenters.share import share_of
from ..presenters.stakes import stakes_of
from ..presenters.standings import standings_on
from ..presenters.today import leads_to_today, today_for

blueprint = Blueprint("game", __name__)


@blueprint.get("/")
def screen() -> ResponseReturnValue:
    return _render_screen(store.load())


@blueprint.post("/")
def answer() -> ResponseReturnValue:
    player = store.load()
    has_answer = "move" in request.form or "command" in request.form
    if nickname.is_sent() and not has_answer:
        result = player.finished
        render = partial(_render_result, player, result) if result else None
        return nickname.rename(player, url_for(".screen", notice="named"), render)

    play = player.under_way
    if not play or turns.is_stale(player.turn):
        return turns.show_current_game()
    form = _answer_form(play.game)
    if not form.validate():
        return _render_play(player, play, form), 422
    game = _after_answer(play.game, form)
    store.save(player.advance(game))
    if script.wants_next_screen():
        return _render_screen(store.load())
    return redirect(url_for(".screen"), 303)


@blueprint.get("/new")
def new() -> ResponseReturnValue:
    player = store.load()
    return _render_start(player, _start_form(player))


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    player = store.load()
    if turns.is_stale(player.game_id):
        return turns.show_current_game()
    form = _start_form(player)
    if not form.validate():
        return _render_start(player, form), 422
    play = sources.plain_play(form.steps, Rule(form.rule.data))
    store.save(player.start(play))
    return redirect(url_for(".screen"), 303)


def _start_form(player: Player) -> StartForm:
    """The form as it was sent, or else one that offers the last game's length and rule."""
    if request.method == "POST":
        fields = request.form.copy()
        if fields.get("preset"):
            # A one-tap length takes the place of whatever was typed.
            fields.setlist("length", fields.getlist("preset"))
        return StartForm(fields)
    if player.play:
        return StartForm(length=player.play.game.length, rule=player.play.game.rule)
    return StartForm()


def _answer_form(game: Game) -> MoveForm | CommandForm:
    if game.has_fallen:
        return CommandForm(request.form)
    return MoveForm(request.form)


def _after_answer(game: Game, form: MoveForm | CommandForm) -> Game:
    if isinstance(form, MoveForm):
        game = game.move(str(form.move.data))
    elif form.command.data == RETRY:
        game = game.retry()
    else:
        game = game.quit()
    return game.follow(form.then.data or "")


def _render_screen(player: Player) -> str:
    if play := player.under_way:
        return _render_play(player, play, _answer_form(play.game))
    if play := player.finished:
        return _render_result(player, play, nickname.form_for(player))
    return _render_start(player, _start_form(player))


def _render_start(player: Player, form: StartForm) -> str:
    play = player.under_way
    # The page leads back to a game only where leaving it has a cost.
    stakes = stakes_of(player)
    return render_template(
        "start.html",
        player=player,
        form=form,
        one_tap_lengths=ONE_TAP_LENGTHS,
        scene=picture_of(play.game) if play and stakes else ILLUSTRATION,
        today=today_for(player),
        stakes=stakes,
    )


def _render_play(player: Player, play: Play, form: MoveForm | CommandForm) -> str:
    return render_template(
        "play.html",
        play=play,
        form=form,
        scene=scene_of(play.game),
        progress=progress_of(play.game),
        is_newcomer=player.is_newcomer,
        standings=standings_on(player, play.identity),
        stakes=stakes_of(player),
        today=today_for(player),
    )


def _render_result(player: Player, play: Play, form: NicknameForm) -> str:
    today = today_for(player)
    standings = standings_on(player, play.identity, play.rival)
    is_a_challenge = standings.has_friends and not play.bridge_day
    return render_template(
        "result.html",
        play=play,
        form=form,
        scene=scene_of(play.game),
        today=today,
        ending=ending_of(player, play, standings),
        leads_to_today=leads_to_today(today, play.bridge_day) and not is_a_challenge,
        standings=standings,
        share=share_of(player, play.identity, play.game),
    )
