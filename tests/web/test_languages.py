import os
import re
import shutil
import subprocess
import sysconfig

import pytest
from babel import Locale
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

from bridge_web.web import i18n
from bridge_web.web.i18n import LANGUAGES

from ..support.paths import DOCS, ROOT
from ..support.strategies import entry
from ..support.visitor import Page, Visitor, link_from
from ..support.world import world

NOTICES = re.findall(r'"(.+)": _', (ROOT / "templates/partials/notices.html").read_text("utf-8"))


def read(language, suffix, reader, root=ROOT):
    with (root / f"bridge_web/translations/{language}/LC_MESSAGES/messages.{suffix}").open(
        "rb"
    ) as file:
        return {forms(entry.id)[0]: forms(entry.string) for entry in reader(file) if entry.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s|%.?|</?\w+>|\{\w+\}", text))


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_a_catalogue_is_compiled_and_keeps_the_placeholders(language):
    compiled = read(language, "mo", read_mo)
    for english, texts in read(language, "po", read_po).items():
        if all(texts):
            assert compiled.get(english) == texts, "run pybabel compile"
            assert all(placeholders(text) == placeholders(english) for text in texts), english


@pytest.fixture
def run_step(tmp_path):
    """Run one of the manual's pybabel steps, as it is written, in a copy of the project."""
    if os.name == "nt":
        pytest.skip("the manual's commands are for a Unix shell")
    for folder in "bridge_web", "templates":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    manual = (DOCS / "developing.md").read_text("utf-8")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.defpath])

    def run_step(name):
        commands = re.search(f"```sh\\n *(pybabel {name}.+?)```", manual, re.DOTALL)[1]
        done = subprocess.run(commands, shell=True, cwd=tmp_path, env={"PATH": path})
        return done.returncode

    return run_step


def test_a_typo_in_a_template_stops_the_manuals_steps_before_they_drop_a_line(tmp_path, run_step):
    (tmp_path / "templates/result.html").write_text("{% if %}")
    assert run_step("extract") != 0
    assert read("ko", "po", read_po, tmp_path) == read("ko", "po", read_po)


def test_the_manuals_steps_find_every_line_and_a_half_done_language_works(
    tmp_path, monkeypatch, run_step
):
    (tmp_path / "templates/.DS_Store").write_bytes(b"\x00\xff\xfe")
    assert [run_step(name) for name in ("extract", "init", "compile")] == [0, 0, 0]
    korean = read("ko", "po", read_po)
    assert read("ko", "mo", read_mo, tmp_path) == korean
    assert read("ko", "po", read_po, tmp_path) == korean

    monkeypatch.setitem(i18n.LANGUAGES, "de", "Deutsch")
    monkeypatch.setitem(i18n.LOCALES, "de", Locale("de"))
    app = world.app(BABEL_TRANSLATION_DIRECTORIES=str(tmp_path / "bridge_web/translations"))
    player = Visitor(app, **{"Accept-Language": "de"})
    player.accept(link_from(entry(1), entry(2)))
    page = player.press("DRUDD")
    assert page.soup.html["lang"] == "de"
    assert page.text("#versus") == "3rd of 3"
    assert page.share[0].endswith("Success in 2 attempts")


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
    assert pages[-1].notice == NOTICES[-1]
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
        # No language has these two codes, so nobody can add one and fail this test.
        ("xx,ko;q=0.5,en;q=0.4", "ko"),
        ("xx,zz;q=0.5", "en"),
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
    assert player.open().text("h1") == "The first step held!"
    assert player.cookie == cookie
    assert player.client.get_cookie("bridge_web_language").expires


def test_an_unknown_language_is_ignored(player):
    assert player.open("/language/xx").status == 404
    player.client.set_cookie("bridge_web_language", "xx")
    assert player.open().soup.html["lang"] == "ko"


@pytest.mark.parametrize("header", ["Sec-Purpose", "Purpose", "X-Moz"])
def test_a_prefetch_of_the_switch_changes_nothing(player, header):
    assert player.open("/language/en", headers={header: "prefetch"}).status == 403
    assert player.open().soup.html["lang"] == "ko"


def test_with_cookies_blocked_the_switch_says_why_it_cannot_last(app, player):
    switch = player.open("/records").soup.select_one("[hreflang=en]")["href"]
    page = Page(app.test_client(use_cookies=False).get(switch, follow_redirects=True))
    assert page.text("h1") == "Records"
    assert page.text("#notice")[:19] == "Cookies are blocked"
    assert player.open(switch).text("h1") == "Records"
    assert player.page.notice is None


@pytest.mark.parametrize(("language", "said"), [("ko", "12월 25일"), ("en", "Dec 25")])
def test_a_date_reads_as_people_say_it(player, set_time, language, said):
    set_time("2030-12-25T12:00+09:00")
    assert player.open("/daily", headers={"Accept-Language": language}).text("h1 time") == said


@pytest.mark.parametrize(
    ("path", "options", "heading"),
    [
        ("/c/cut", {}, "This challenge link does not work"),
        ("/t/cut", {}, "This records link does not work"),
        ("/missing", {}, "There is no such page"),
        ("/records", {"method": "POST"}, "This address cannot be used that way"),
        ("/", {"method": "POST", "data": "U" * 20_000}, "That was too much to send"),
    ],
)
def test_switching_language_keeps_the_explanation(crossing, path, options, heading):
    crossing.open(path, **options)
    assert crossing.switch_to_english().text("h1") == heading


def test_with_cookies_blocked_the_advice_is_in_the_language_that_was_just_chosen(app, player):
    blocked = app.test_client(use_cookies=False)
    switch = player.open().soup.select_one("[hreflang=en]")["href"]
    action, hidden = Page(blocked.get(switch, follow_redirects=True)).form()
    advice = Page(blocked.post(action, data=hidden | {"length": "3"}))
    assert advice.text("h1") == "The game needs a cookie"
    player.open(advice.soup.select_one("main a")["href"])
    page = player.send(player.page.form(), length="3")
    assert page.text("h1") == "Take the first step"
    assert page.notice is None
    assert "?" not in player.press("UUU").text("#challenge")
