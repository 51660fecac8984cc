import re
from pathlib import Path

import polib
import pytest
from babel.messages.extract import extract_from_dir

from bridge_web.web.i18n import LANGUAGES, SOURCE_LANGUAGE
from bridge_web.web.notices import NOTICES

ROOT = Path(__file__).parents[2]
LOCALES = ROOT / "bridge_web/web/locales"


@pytest.fixture(params=sorted(LANGUAGES.keys() - {SOURCE_LANGUAGE}))
def catalogue(request):
    return polib.pofile(LOCALES / f"{request.param}.po")


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s|%.?|</?\w+>|\{\w+\}", text))


def test_every_catalogue_is_a_listed_language():
    assert {path.stem for path in LOCALES.iterdir()} == LANGUAGES.keys() - {SOURCE_LANGUAGE}


def test_a_catalogue_translates_exactly_the_strings_in_use(catalogue):
    used = {
        message if isinstance(message, str) else message[0]
        for folder, method in (("bridge_web", ("**.py", "python")), ("templates", ("**", "jinja2")))
        for _, _, message, _, _ in extract_from_dir(ROOT / folder, [method])
    }
    assert used == {entry.msgid for entry in catalogue.translated_entries()}


def test_every_form_of_a_translation_keeps_its_placeholders(catalogue):
    forms = int(re.search(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[1])
    for entry in catalogue:
        assert len(entry.msgstr_plural) == (forms if entry.msgid_plural else 0)
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(text) == placeholders(entry.msgid), text


@pytest.mark.parametrize(("language", "foreign"), [("ko", "[a-z]{2,}"), ("en", "[가-힣]+")])
def test_no_page_holds_text_that_skipped_the_catalogue(player, set_time, language, foreign):
    player.headers["Accept-Language"] = language
    pages = [player.open(), player.send(player.page.form(), length="2"), player.start("UDD")]
    pages += [player.answer(typed) for typed in "UU?RUDD"]
    link = player.page.link
    pages += [player.start_daily(), player.open("/new"), player.open(link), player.accept(link)]
    pages += [player.press("DQ"), player.open("/new?notice=stale"), player.open("/records")]
    pages += [player.open(path) for path in ("/records/reset", "/missing", "/c/cut", "/daily")]
    pages += [player.open(player.transfer_link()), player.open("/records"), player.open("/t/cut")]
    pages += [player.open(f"/new?notice={name}") for name in NOTICES]
    for page in pages:
        assert page.soup.html["lang"] == language
        for tag in page.soup.select("[hreflang], #challenge, #transfer"):
            tag.decompose()
        labels = [tag["aria-label"] for tag in page.soup.select("[aria-label]")]
        assert re.findall(foreign, " ".join([page.text("html"), *labels])) == []


@pytest.mark.parametrize(
    ("header", "language"),
    [
        (None, "ko"),
        ("", "ko"),
        ("*", "ko"),
        ("ko-KR,en;q=0.9", "ko"),
        ("en-US,ko;q=0.9", "en"),
        ("en-US,ko", "en"),
        ("ko,en-US", "ko"),
        ("en;q=0.2,KO;q=0.8", "ko"),
        ("ja,ko;q=0.5,en;q=0.4", "ko"),
        ("fr,de;q=0.5", "en"),
        ("kok", "en"),
        ("ko;q=0", "en"),
    ],
)
def test_the_first_supported_language_wins(player, header, language):
    headers = {} if header is None else {"Accept-Language": header}
    assert player.open(headers=headers).soup.html["lang"] == language


def test_the_switch_is_remembered_and_leaves_the_game_alone(player):
    player.headers["Accept-Language"] = "ko"
    player.play("UDD", "U")
    cookie = player.cookie
    page = player.open(player.open("/records").soup.select_one("[hreflang=en]")["href"])
    assert page.text("h1") == "Records"
    assert player.open().text("h1") == "Step 1 held!"
    assert player.cookie == cookie
    assert player.client.get_cookie("bridge_web_language").expires


def test_an_unknown_language_is_ignored(player):
    assert player.open("/language/fr").status == 404
    player.client.set_cookie("bridge_web_language", "fr")
    assert player.open().soup.html["lang"] == "ko"
