"""A browser without a script: it sends the real forms, and audits each page that it sees."""

from urllib.parse import urlsplit

from bs4 import BeautifulSoup

from bridge_web.challenge import Challenge
from bridge_web.formats import challenge_link
from bridge_web.game import Game

from .strategies import OTHER
from .world import SEAL, world

COOKIE = "bridge_web"
CSRF_COOKIE = "bridge_web_csrf"
TABLES_COOKIE = "bridge_web_standings"


class Page:
    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.soup = BeautifulSoup(response.text, "html.parser")
        self._audit()

    def _audit(self):
        # Every page of every test comes through here, and one walk is far quicker than selectors.
        tags = self.soup.find_all()
        ids = [tag["id"] for tag in tags if tag.has_attr("id")]
        labelled = [tag.get("for") for tag in tags if tag.name == "label"]
        assert sum(tag.name == "h1" for tag in tags) == 1
        assert sum(tag.get("role") == "alert" for tag in tags) == (self.status == 422)
        assert len(ids) == len(set(ids))
        assert self.response.headers["Cache-Control"] == "no-store"
        for tag in tags:
            for name in "aria-describedby", "aria-labelledby":
                assert not tag.has_attr(name) or tag[name] in ids
            if tag.name == "input" and tag["type"] != "hidden":
                assert tag.find_parent("label") or tag["id"] in labelled
            # These would show the browser's message in place of the server's.
            assert not tag.attrs.keys() & {"required", "min", "max", "maxlength", "pattern"}
            assert tag.get("type") != "number"
            # The Content-Security-Policy would block these.
            assert "style" not in (tag.name, *tag.attrs)
            assert tag.name != "script" or tag.has_attr("src")

    def has(self, selector):
        return self.soup.select_one(selector) is not None

    def text(self, selector="main"):
        return " ".join(self.soup.select_one(selector).get_text().split())

    def stat(self, name):
        return int(self.text(f"[data-stat={name}]"))

    @property
    def screen(self):
        return self.soup.main["data-screen"]

    @property
    def grid(self):
        """The two rows, with a dot for each blank pane."""
        rows = [row.select("td") for row in self.soup.select("table#bridge tbody tr")]
        assert all(cell.get_text() == cell["data-mark"] for row in rows for cell in row)
        return ["".join(cell["data-mark"] or "." for cell in row) for row in rows]

    @property
    def attempts(self):
        return self.stat("attempts")

    @property
    def verdict(self):
        versus = self.soup.select_one("#versus")
        return versus and versus["data-verdict"]

    @property
    def share(self):
        return self.soup.select_one("#share").get_text().split("\n")

    @property
    def standings(self):
        """Each row's cells: place, name, outcome, slips and attempts."""
        rows = self.soup.select("table#standings tbody tr")
        for row in rows:
            assert row.td.get_text() in (row["data-place"], row["data-place"] + "+", "-")
        return [[" ".join(cell.get_text().split()) for cell in row(["td", "th"])] for row in rows]

    @property
    def notice(self):
        notice = self.soup.select_one("[data-notice]")
        return notice and notice["data-notice"]

    @property
    def totals(self):
        return [self.stat(name) for name in ("played", "crossed", "streak", "longest-streak")]

    @property
    def error(self):
        return self.text("[role=alert]")

    @property
    def has_notice(self):
        return self.has(".message[role=status]")

    @property
    def link(self):
        return urlsplit(self.soup.select_one("a#challenge")["href"]).path

    def form(self, selector="form"):
        """The address and the hidden fields of a form."""
        form = self.soup.select_one(selector)
        assert form["method"] == "post"
        return form["action"], {i["name"]: i["value"] for i in form.select("[type=hidden]")}


class Visitor:
    def __init__(self, app, **headers):
        self.client = app.test_client()
        self.headers = headers
        self.page = None

    @property
    def cookie(self):
        cookie = self.client.get_cookie(COOKIE)
        return cookie and cookie.value

    @cookie.setter
    def cookie(self, value):
        self.client.set_cookie(COOKIE, value)

    def open(self, path="/", method="GET", **options):
        headers = self.headers | options.pop("headers", {})
        cookie = self.cookie
        response = self.client.open(
            path, method=method, headers=headers, follow_redirects=True, **options
        )
        assert all(step.status_code == 303 for step in response.history)
        if method == "GET":
            assert self.cookie == cookie, "a look wrote the game's cookie"
        self.page = Page(response)
        return self.page

    def send(self, form, **fields):
        """Send a form, leaving out the fields that are None."""
        action, hidden = form
        data = {name: value for name, value in (hidden | fields).items() if value is not None}
        return self.open(action, "POST", data=data)

    def start(self, bridge, rule=None):
        world.lay_bridge(bridge)
        return self.send(self.open("/new").form(), length=str(len(bridge)), rule=rule)

    def start_daily(self):
        return self.send(self.open("/new").form("form[action$='/daily']"))

    def finish(self, bridge, falls=0, *, quits=False):
        """Fall on the first step so many times, then cross or quit."""
        wrong = OTHER[bridge[0]]
        self.press((wrong + "R") * falls)
        if quits:
            return self.press(wrong + "Q")
        return self.send(self.page.form(), move=bridge[0], then=bridge[1:])

    def play_daily(self, falls=0, *, quits=False):
        self.start_daily()
        return self.finish(world.todays_bridge, falls, quits=quits)

    def moved_to(self, app):
        """The same browser, with the same page open, now talking to another server."""
        moved = Visitor(app)
        for name in COOKIE, CSRF_COOKIE, TABLES_COOKIE:
            if cookie := self.client.get_cookie(name):
                moved.client.set_cookie(name, cookie.value)
        moved.page = self.page
        return moved

    def clear_cookies(self):
        for name in COOKIE, CSRF_COOKIE, TABLES_COOKIE:
            self.client.delete_cookie(name)

    def go_back(self):
        """Press an error page's one button."""
        (button,) = self.page.soup.select("main a")
        return self.open(button["href"])

    def switch_to_english(self):
        return self.open(self.page.soup.select_one("[hreflang=en]")["href"])

    def transfer_link(self):
        return urlsplit(self.open("/records").soup.select_one("a#transfer")["href"]).path

    def rename(self, nickname):
        return self.send(self.page.form("form:has([name=nickname])"), nickname=nickname)

    def accept(self, link):
        return self.send(self.open(link).form("form:not(#naming)"))

    def answer(self, typed):
        """Answer whichever question the page asks."""
        name = self.page.soup.select_one("#controls button[name]")["name"]
        return self.send(self.page.form(), **{name: typed})

    def type(self, text):
        """Answer in the typed field."""
        name = self.page.soup.select_one("#typed [type=text]")["name"]
        return self.send(self.page.form("#typed form"), **{name: text})

    def press(self, letters):
        for letter in letters:
            assert self.answer(letter).status == 200
        return self.page

    def play(self, bridge, letters, rule=None):
        self.start(bridge, rule)
        return self.press(letters)


def group_link(bridge, *, is_daily=False):
    """A link that has been round five friends."""
    app, link = world.app(), None
    for falls, name in enumerate(["민수", "", "WWWWWWWW", "민수", "가나다라마바사아"]):
        friend = Visitor(app)
        if link:
            friend.accept(link)
        elif is_daily:
            friend.start_daily()
        else:
            friend.start(bridge)
        friend.finish(bridge, falls)
        link = friend.rename(name).link
    return link


def played(app, link, falls, name=None):
    """Someone who has crossed UDD, from a link if there is one, after so many falls."""
    friend = Visitor(app)
    friend.accept(link) if link else friend.start("UDD")
    friend.finish("UDD", falls)
    if name:
        friend.rename(name)
    return friend


def link_from(*entries, bridge=7, players=None):
    challenge = Challenge(Game("UDD"), bridge, entries, players or len(entries))
    return f"/c/{challenge_link.write(challenge, SEAL)}"
