"""Raw input to typed values, with one message for each cause of refusal."""

from decimal import Decimal
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import Field, StringField, ValidationError

from ..game import DOWN, MAX_LENGTH, MIN_LENGTH, UP, Rule
from .i18n import gettext as _

RETRY = "R"
QUIT = "Q"


class TextField(StringField):
    def process_formdata(self, valuelist: list[Any]) -> None:
        # Joined, a repeated field fails validation instead of being read as its first value.
        if valuelist:
            self.data = ",".join(valuelist)


class Form(FlaskForm):
    class Meta:
        # CSRFProtect (middleware.py) has checked the token of every POST before a view runs.
        csrf = False

    def __init__(self) -> None:
        # By default Flask-WTF would also feed JSON values and uploads into text fields.
        FlaskForm.__init__(self, formdata=request.form)

    @property
    def refused(self) -> Field | None:
        """The field whose message the page shows."""
        return next((field for field in self if field.errors), None)


class StartForm(Form):
    length = TextField(default="")
    preset = TextField()  # a one-tap length, which overrides the typed one
    rule = TextField(default=Rule.RESTART)

    @property
    def typed_length(self) -> str:
        return self.preset.data or self.length.data or ""

    @property
    def steps(self) -> int:
        # Decimal reads any number of digits; int() gives up at 4,300.
        return int(Decimal(self.typed_length))

    def validate_length(self, field: TextField) -> None:
        advice = _("Enter a number from 3 to 20.")
        _refuse_blank(self.typed_length, advice)
        if not self.typed_length.strip().isdecimal():
            raise _refusal(_("The length must be a whole number, in digits only."), advice)
        if not MIN_LENGTH <= self.steps <= MAX_LENGTH:
            raise _refusal(_("The length is out of range."), advice)

    def validate_rule(self, field: TextField) -> None:
        if field.data not in list(Rule):
            raise _refusal(_("There is no such retry rule."), _("Choose one of the two rules."))


class AnswerForm(Form):
    """An answer to the play screen's question, and any moves that were pressed behind it."""

    then = TextField(default="")

    def validate_then(self, field: TextField) -> None:
        sides = field.data or ""
        if len(sides) > MAX_LENGTH or set(sides) - {UP, DOWN}:
            raise _refusal(
                _("The moves that follow could not be read."), _("Enter up to 20 of U and D.")
            )


class MoveForm(AnswerForm):
    move = TextField(default="")

    def validate_move(self, field: TextField) -> None:
        _require_letter(field.data or "", (UP, DOWN), _("Enter U for up or D for down."))


class CommandForm(AnswerForm):
    command = TextField(default="")

    def validate_command(self, field: TextField) -> None:
        _require_letter(field.data or "", (RETRY, QUIT), _("Enter R to retry or Q to quit."))


def _require_letter(typed: str, letters: tuple[str, str], advice: str) -> None:
    if typed in letters:
        return
    _refuse_blank(typed, advice)
    if typed.upper() in letters:
        raise _refusal(_("Lower case is not accepted."), advice)
    raise _refusal(_("That is not one of the choices."), advice)


def _refuse_blank(typed: str, advice: str) -> None:
    if not typed:
        raise _refusal(_("Nothing was entered."), advice)
    if typed.isspace():
        raise _refusal(_("Only white space was entered."), advice)


def _refusal(cause: str, advice: str) -> ValidationError:
    return ValidationError(f"[ERROR] {cause} {advice}")
