"""A browser without a script: it sends the real forms, and audits each page that it sees."""

from urllib.parse import urlsplit

from bs4 import BeautifulSoup

KEY = "a key that only the tests ever use"
OTHER_KEY = "another key that only the tests use"
COOKIE = "bridge_web"


def bits(bridge):
    return [int(side == "U") for side in bridge]


class Page:
    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.soup = BeautifulSoup(response.text, "html.parser")
        self._audit()

    def _audit(self):
        soup = self.soup
        assert len(soup.select("h1")) == 1
        assert len(soup.select("[role=alert]")) == (self.status == 422)
        ids = [tag["id"] for tag in soup.select("[id]")]
        assert len(ids) == len(set(ids))
        for tag in soup.select("[aria-describedby]"):
            assert tag["aria-describedby"] in ids
        for tag in soup.select("[aria-labelledby]"):
            assert tag["aria-labelledby"] in ids
        for field in soup.select("input:not([type=hidden], [aria-labelledby])"):
            assert field.find_parent("label") or soup.find("label", {"for": field["id"]})
        # These would show the browser's message in place of the server's.
        assert not soup.select("[required], [min], [max], [maxlength], [pattern], [type=number]")
        # The Content-Security-Policy would block these.
        assert not soup.select("style, [style], script:not([src])")
        assert self.response.headers["Cache-Control"] == "no-store"

    def has(self, selector):
        return self.soup.select_one(selector) is not None

    def text(self, selector="main"):
        return " ".join(self.soup.select_one(selector).get_text().split())

    def stat(self, name):
        return int(self.text(f"[data-stat={name}]"))

    @property
    def screen(self):
        marks = {
            "start": "input[name=length]",
            "crossing": "button[name=move]",
            "fallen": "button[name=command]",
            "result": "#result",
        }
        return " ".join(name for name, selector in marks.items() if self.has(selector))

    @property
    def grid(self):
        """The two rows, with a dot for each blank pane."""
        rows = [row.select("td") for row in self.soup.select("table#bridge tbody tr")]
        assert all(cell.get_text() == cell["data-mark"] for row in rows for cell in row)
        return ["".join(cell["data-mark"] or "." for cell in row) for row in rows]

    @property
    def attempts(self):
        return int(self.text(".progress span:last-child b"))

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
    def __init__(self, app, draws, **headers):
        self.client = app.test_client()
        self.draws = draws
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
        response = self.client.open(
            path, method=method, headers=headers, follow_redirects=True, **options
        )
        assert all(step.status_code == 303 for step in response.history)
        self.page = Page(response)
        return self.page

    def send(self, form, **fields):
        """Send a form, leaving out the fields that are None."""
        action, hidden = form
        data = {name: value for name, value in (hidden | fields).items() if value is not None}
        return self.open(action, "POST", data=data)

    def start(self, bridge, rule=None):
        self.draws[:] = bits(bridge)
        return self.send(self.open("/new").form(), length=str(len(bridge)), rule=rule)

    def start_daily(self):
        return self.send(self.open("/new").form("form[action$='/daily']"))

    def accept(self, link):
        return self.send(self.open(link).form())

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
