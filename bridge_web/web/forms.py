"""The forms. Each cause of refusal has its own message, and a field's description is the advice."""

import unicodedata
from dataclasses import replace
from decimal import Decimal
from typing import Any, Self

from flask import abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, HiddenField, RadioField, StringField, ValidationError
from wtforms.validators import AnyOf, DataRequired, InputRequired, Length, NoneOf, Regexp

from ..game import DOWN, MAX_LENGTH, MIN_LENGTH, UP, Rule
from ..player import Player
from ..standings import MAX_NAME_LENGTH
from . import sources
from .session import save, session

RETRY, QUIT = "R", "Q"
FILLED = InputRequired(_("Nothing was entered.")), DataRequired(_("Only white space was entered."))


def one_of(*letters: str) -> list[Any]:
    return [
        *FILLED,
        NoneOf([letter.lower() for letter in letters], _("Lower case is not accepted.")),
        AnyOf(letters, _("That is not one of the choices.")),
    ]


class Form(FlaskForm):
    """`turn` names the moment that a form was drawn for, so an old one cannot act on a newer."""

    turn = HiddenField()
    is_sent = is_stale = False

    @classmethod
    def blank(cls, turn: str, **data: Any) -> Self:
        return cls(formdata=None, turn=turn, **data)

    @classmethod
    def load(cls, turn: str, **data: Any) -> Self:
        """The form as it was sent, or a blank one. A page's nickname form shares its address."""
        if request.method != "POST" or ("nickname" in request.form) != hasattr(cls, "nickname"):
            return cls.blank(turn, **data)
        # Joined, a repeated field is refused instead of being read as its first value.
        sent = {name: ",".join(values) for name, values in request.form.lists()}
        sent["length"] = sent.get("preset") or sent.get("length", "")
        form = cls(formdata=MultiDict(sent))
        form.turn.data = turn
        form.is_sent = "csrf_token" not in form or form["csrf_token"].validate(form)
        form.is_stale = form.is_sent and sent.get("turn", turn) != turn
        if not form.is_sent:  # the view draws it again, with a token that works
            if not (session.stored_secret or session.stored or session.is_unreadable or _is_lost()):
                abort(400, "cookies")
            g.status, g.notice = 400, "lost" if _is_lost() else "not-done"
        return form

    def validate_on_submit(self, extra_validators: Any = None) -> bool:
        if self.is_sent and not self.validate(extra_validators):
            g.status = 422
        return self.is_sent and not self.errors

    @property
    def refused(self) -> Field | None:
        """The one field whose message the page shows."""
        return next((field for field in self if field.errors and self.is_sent), None)


class StartForm(Form):
    # A string, since IntegerField reads "1_0" as 10. A one-tap `preset` takes its place.
    length = StringField(
        _("Enter the length of the bridge."),
        [*FILLED, Regexp(r"\s*\d+\s*\Z", message=_("The length must be a whole number."))],
        description=_("Enter a number from 3 to 20."),
    )
    rule = RadioField(
        _("Retry rule"),
        [AnyOf(list(Rule), _("There is no such retry rule."))],
        description=_("Choose one of the two rules."),
        choices=lambda: [
            (Rule.RESTART, str(_("Restart"))),
            (Rule.CHECKPOINT, str(_("Checkpoint"))),
        ],
        default=Rule.RESTART,
        validate_choice=False,  # its message would come before ours
    )

    @property
    def steps(self) -> int:
        return int(Decimal(self.length.data or ""))  # int() alone gives up at 4,300 digits

    def validate_length(self, field: StringField) -> None:
        if not field.errors and not MIN_LENGTH <= self.steps <= MAX_LENGTH:
            raise ValidationError(_("The length is out of range."))


class AnswerForm(Form):
    then = StringField(  # the moves that were pressed behind the answer
        validators=[Regexp(r"[UD]{0,20}\Z", message=_("The moves that follow could not be read."))],
        description=_("Enter up to 20 of U and D."),
    )


class MoveForm(AnswerForm):
    move = StringField(
        _("Choose a pane to step on. (Up: U, Down: D)"),
        one_of(UP, DOWN),
        description=_("Enter U for up or D for down."),
    )


class CommandForm(AnswerForm):
    command = StringField(
        _("Do you want to try again? (Retry: R, Quit: Q)"),
        one_of(RETRY, QUIT),
        description=_("Enter R to retry or Q to quit."),
    )


class NicknameForm(Form):
    nickname = StringField(
        _("Nickname"),
        [Length(max=MAX_NAME_LENGTH, message=_("That nickname is too long."))],
        # Some keyboards send a Korean syllable as its separate letters.
        filters=[lambda text: unicodedata.normalize("NFC", text or "").strip(" \u3000")],
        description=_("Enter up to 8 visible characters, or nothing to be an animal again."),
    )

    def validate_nickname(self, field: StringField) -> None:
        text = field.data or ""
        # A joiner is allowed between characters, for emoji such as 🐻‍❄️. The four are blank letters.
        kinds = {unicodedata.category(c) for c in text.replace("\u200d", "")}
        is_blank = (text and kinds <= {"Mn", "Zs"}) or set(text) & set("\u115f\u1160\u3164\uffa0")
        if is_blank or kinds & {"Cc", "Cf", "Zl", "Zp"}:
            raise ValidationError(_("It holds a control, direction or blank character."))

    @classmethod
    def handle(cls, player: Player, page: str) -> Self:
        """For three screens: save a good nickname and go to `page`, or give the form to draw."""
        form = cls.load(player.game_id, nickname=player.profile.name.text)
        if form.validate_on_submit():
            text, seconds = form.nickname.data or "", int(sources.now().timestamp())
            save(replace(player, profile=player.profile.renamed(text, seconds)))
            abort(redirect(page, 303))
        return form


class ReplaceForm(Form):
    replace = BooleanField(_("Erase the saved game and records for good"))


def turn_away(endpoint: str = "game.screen", **values: Any) -> ResponseReturnValue:
    """Refuse an out-of-date form. The notice is in the address, as a flash writes the cookie."""
    notice = "stale" if session.stored and endpoint == "game.screen" else "not-done"
    return redirect(url_for(endpoint, notice="lost" if _is_lost() else notice, **values), 303)


def _is_lost() -> bool:
    """Whether the form was drawn for a game, and no cookie has come with it."""
    return bool(request.form.get("turn")) and not (session.stored or session.is_unreadable)
