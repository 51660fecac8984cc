"""The forms. Each cause of refusal has its own message, and a field's description is the advice."""

import unicodedata
from collections.abc import Callable, Collection
from decimal import Decimal
from typing import Any

from flask_wtf import FlaskForm
from wtforms import BooleanField, Field, RadioField, SelectChoice, StringField, ValidationError
from wtforms.validators import (
    AnyOf,
    DataRequired,
    InputRequired,
    Length,
    NoneOf,
    Regexp,
    StopValidation,
)

from ..game import DOWN, MAX_LENGTH, MIN_LENGTH, UP, Rule
from ..profile import MAX_NAME_LENGTH
from . import names
from .i18n import lazy_gettext as _l

RETRY = "R"
QUIT = "Q"
ONE_TAP_LENGTHS = (MIN_LENGTH, 5, 10, MAX_LENGTH)
# Decimal reads the digits of any script, but only the plain signs.
PLAIN_SIGNS = {
    "\N{FULLWIDTH PLUS SIGN}": "+",
    "\N{FULLWIDTH HYPHEN-MINUS}": "-",
    "\N{MINUS SIGN}": "-",
    "\N{EN DASH}": "-",
}
WHOLE_NUMBER = rf"\s*[-+{''.join(PLAIN_SIGNS)}]?\d+\s*\Z"

EMPTY = _l("Nothing was entered.")
ONLY_WHITE_SPACE = _l("Only white space was entered.")
REPEATED = _l("It was sent more than once.")
NOT_A_CHOICE = _l("That is not one of the choices now.")
NOT_A_RULE = _l("There is no such retry rule.")
NOT_MOVES = _l("The moves that follow could not be read.")


def sent_once(message: str) -> Callable[[FlaskForm, Field], None]:
    """A validator that refuses a repeated field. WTForms would read its first value."""

    def validator(form: FlaskForm, field: Field) -> None:
        if field.raw_data and len(field.raw_data) > 1:
            raise StopValidation(message)

    return validator


def not_replaced_by(other_name: str) -> Callable[[FlaskForm, Field], None]:
    """A validator for a request that answers the other question, and so leaves this field out."""

    def validator(form: FlaskForm, field: Field) -> None:
        if form[other_name].data and not field.data:
            raise StopValidation(NOT_A_CHOICE)

    return validator


def no_space_beside(letters: Collection[str]) -> Callable[[FlaskForm, Field], None]:
    """A validator for the space that a phone's keyboard adds, which is hard to see."""

    def validator(form: FlaskForm, field: Field) -> None:
        if field.data not in letters and field.data.strip() in letters:
            raise StopValidation(_l("There is a space before or after the letter."))

    return validator


def one_of(*letters: str) -> list[Any]:
    """The validators of a field that takes exactly one of these capital letters."""
    return [
        sent_once(NOT_A_CHOICE),
        InputRequired(EMPTY),
        DataRequired(ONLY_WHITE_SPACE),
        no_space_beside(letters),
        NoneOf([letter.lower() for letter in letters], _l("Lower case is not accepted.")),
        AnyOf(letters, NOT_A_CHOICE),
    ]


def tidy_nickname(text: str | None) -> str:
    # Some keyboards send a Korean syllable as its separate letters.
    composed = unicodedata.normalize("NFC", text or "")
    return names.trimmed(composed)


class StartForm(FlaskForm):
    # It is a string, because IntegerField would read "1_0" as 10.
    length = StringField(
        _l("Enter the length of the bridge."),
        validators=[
            sent_once(REPEATED),
            InputRequired(EMPTY),
            DataRequired(ONLY_WHITE_SPACE),
            Regexp(WHOLE_NUMBER, message=_l("The length must be a whole number.")),
        ],
        description=_l("Enter a number from %(min)s to %(max)s.", min=MIN_LENGTH, max=MAX_LENGTH),
        render_kw={"placeholder": _l("%(min)s to %(max)s", min=MIN_LENGTH, max=MAX_LENGTH)},
    )
    rule = RadioField(
        _l("Retry rule"),
        validators=[sent_once(NOT_A_RULE), AnyOf(list(Rule), NOT_A_RULE)],
        description=_l("Choose one of the two rules."),
        choices=[
            SelectChoice(Rule.RESTART, _l("Restart")),
            SelectChoice(Rule.CHECKPOINT, _l("Checkpoint")),
        ],
        default=Rule.RESTART,
        # The field's own check would put its message before ours.
        validate_choice=False,
    )

    @property
    def steps(self) -> int:
        plain_text = (self.length.data or "").translate(str.maketrans(PLAIN_SIGNS))
        # By itself, int() refuses text of more than 4,300 digits.
        return int(Decimal(plain_text))

    def validate_length(self, field: StringField) -> None:
        if field.errors:
            return
        if not MIN_LENGTH <= self.steps <= MAX_LENGTH:
            raise ValidationError(_l("The length is out of range."))


class AnswerForm(FlaskForm):
    """Either answer may be followed by moves that were pressed while it waited to be sent."""

    then = StringField(
        validators=[
            sent_once(NOT_MOVES),
            Regexp(r"[UD]*\Z", message=NOT_MOVES),
            Length(max=MAX_LENGTH, message=NOT_MOVES),
        ],
        description=_l("Enter up to %(max)s of U and D.", max=MAX_LENGTH),
    )


class MoveForm(AnswerForm):
    move = StringField(
        _l("Choose a pane to step on. (Up: U, Down: D)"),
        validators=[not_replaced_by("command"), *one_of(UP, DOWN)],
        description=_l("Enter U for up or D for down."),
    )
    command = StringField()


class CommandForm(AnswerForm):
    command = StringField(
        _l("Do you want to try again? (Retry: R, Quit: Q)"),
        validators=[not_replaced_by("move"), *one_of(RETRY, QUIT)],
        description=_l("Enter R to retry or Q to quit."),
    )
    move = StringField()


class NicknameForm(FlaskForm):
    nickname = StringField(
        _l("Nickname"),
        validators=[sent_once(REPEATED)],
        filters=[tidy_nickname],
        description=_l(
            "Enter up to %(max)s characters. If you leave it empty, you are shown as an animal.",
            max=MAX_NAME_LENGTH,
        ),
    )

    def validate_nickname(self, field: StringField) -> None:
        name = field.data
        if not name:
            return
        if names.visible_length(name) > MAX_NAME_LENGTH:
            raise ValidationError(_l("That nickname is too long."))
        if names.has_forbidden_character(name) or names.draws_nothing(name):
            raise ValidationError(_l("It holds a control, direction or blank character."))
        if not names.fits_in_a_link(name):
            raise ValidationError(
                _l("Its joined emoji or accents take too much room, so use fewer.")
            )


class ReplaceForm(FlaskForm):
    replace = BooleanField(
        _l("Erase the saved game and records for good"),
        validators=[InputRequired(_l("The box is not ticked."))],
        description=_l("To erase them, tick it and press the button again."),
    )
