"""What a nickname looks like once it is drawn, which its code points alone do not say."""

import unicodedata

import regex

from ..formats.parts import NAME_ENCODING

# Links and cookies have room for names of this size, which is that of eight plain emoji.
MOST_BYTES = 32

# Some scripts and emoji are spelled with joiners, a vowel separator or the tags of a flag.
NEEDED_FORMAT_CHARACTERS = regex.compile("[\u200c\u200d\u180e\U000e0020-\U000e007f]")
FORBIDDEN = regex.compile(r"[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u115f\u1160\u3164\uffa0]")
IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# The last two are an empty Braille cell and an empty musical note.
BLANKS = regex.compile(r"[\s\u2800\U0001d159]+")
INVISIBLE = regex.compile(r"[\s\u2800\U0001d159\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]+")


def trimmed(name: str) -> str:
    """The name without the invisible characters that pasting leaves at its ends."""
    # An emoji may end in an invisible character, so this goes by whole characters as they are seen.
    characters = regex.findall(r"\X", name)
    drawn = [at for at, character in enumerate(characters) if not INVISIBLE.fullmatch(character)]
    if not drawn:
        # White space clears the name. Anything else is left for the form to refuse.
        return name.strip()
    return "".join(characters[drawn[0] : drawn[-1] + 1])


def visible_length(name: str) -> int:
    """A heart, a flag or a letter with its accents counts as one."""
    return len(regex.findall(r"\X", name))


def fits_in_a_link(name: str) -> bool:
    return len(name.encode(NAME_ENCODING)) <= MOST_BYTES


def has_forbidden_character(name: str) -> bool:
    return bool(FORBIDDEN.search(NEEDED_FORMAT_CHARACTERS.sub("", name)))


def draws_nothing(name: str) -> bool:
    has_only_marks = regex.fullmatch(r"\p{Mn}*", INVISIBLE.sub("", name))
    return bool(has_only_marks)


def look_of(name: str) -> str:
    """The same text for any two names that look alike."""
    plain_forms = unicodedata.normalize("NFKC", name)
    drawn = IGNORABLE.sub("", plain_forms)
    return BLANKS.sub(" ", drawn).strip()
