"""Seeded requests, from well-formed to senseless, straight into the WSGI app."""

import json
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime
from io import BytesIO
from random import Random
from urllib.parse import urlencode

from werkzeug.test import create_environ

from .visitor import Visitor
from .world import world

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=x"
ENVIRON = create_environ()
HEADERS = [
    "HOST",
    "COOKIE",
    "ACCEPT_LANGUAGE",
    "ACCEPT_ENCODING",
    "USER_AGENT",
    "REFERER",
    "RANGE",
    "PREFER",
    "SEC_PURPOSE",
    "BRIDGE_ASSETS",
    "X_FORWARDED_HOST",
    "X_FORWARDED_PREFIX",
    "X_CSRFTOKEN",
    "TRANSFER_ENCODING",
]
FIELDS = [
    "csrf_token",
    "turn",
    "move",
    "command",
    "then",
    "typed",
    "length",
    "preset",
    "rule",
    "offer",
    "nickname",
    "replace",
]
WORDS = [
    *["", " ", "U", "D", "R", "Q", "u", "UDD", "5", "21", "9" * 17_000, "checkpoint", "practice"],
    *["é", "\x00", "%", "%ff", "%(a)s", "{a}", "//", "[", "[::1]", "[:1]", "a..b", "xn--", ":0"],
    *["KAKAOTALK", "return=representation", "br", "*;q=nan", "en", "cookies", "merged", '"'],
]
DISPOSITIONS = [
    'form-data; name="{}"',
    "form-data",
    'form-data; name=""',
    'form-data; name="{}"; filename="a"',
    "form-data; filename=a",
    "form-data; name*=bad''%ff{}",
    "",
]


class Generator:
    def __init__(self, seed):
        self.random = Random(seed)
        settings = [{}, {"BEHIND_TLS_PROXY": True, "TRUSTED_HOSTS": ["localhost", "[::1]"]}]
        self.apps = [world.app(**extra) for extra in settings]

    def run(self, count):
        """Return how often each status came."""
        statuses = Counter()
        self._gather_real_states()
        for _ in range(count):
            app, started = self.random.choice(self.apps), []
            with closing(
                app(self._request(), lambda *head, into=started: into.extend(head))
            ) as body:
                b"".join(body)
            statuses[int(started[0][:3])] += 1
        return statuses

    def _gather_real_states(self):
        player = Visitor(self.apps[0])
        self.paths = [
            "/",
            "/",
            "/",
            "/new",
            "/new",
            "/daily",
            "/records",
            "/records/reset",
            "/language/en",
            "/healthz",
        ]
        self.states = []
        for step in (
            lambda: player.play("UUU", "UU"),
            lambda: player.press("D"),
            lambda: self.paths.append(player.press("Q").link),
            lambda: self.paths.append(player.play_daily(1).link),
            lambda: self.paths.append(player.transfer_link()),
            lambda: player.accept(self.paths[-3]),
        ):
            step()
            for path in "/new", "/records/reset":
                self.states.append((player.cookie, player.open(path).form()[1]))
            player.open()

    def _text(self):
        if self.random.random() < 0.8:
            return "".join(self.random.choices(WORDS, k=self.random.choice([1, 1, 1, 2, 3])))
        return self.random.randbytes(self.random.randrange(20)).decode("latin-1")

    def _day(self):
        ordinal = self.random.choice([1, 2, 730_119, 730_120, 741_137, date.max.toordinal()])
        anywhen = self.random.randint(1, date.max.toordinal())
        return str(date.fromordinal(self.random.choice([ordinal, anywhen])))

    def _redated(self, cookie):
        """The same cookie, properly signed, with other dates in it."""
        app = self.apps[0]
        signer, seal = (
            app.session_interface.get_signing_serializer(app),
            app.extensions["game_seal"],
        )
        content = signer.loads(cookie)
        play = json.loads(seal.open(content["game"]))
        play[self.random.choice(["day", "origin"])] = self._day()
        content["game"] = seal.close(json.dumps(play).encode())
        score = {"won": True, "attempts": self.random.choice([1, -1, 10**30]), "slips": 0}
        content["records"] |= {
            "last_daily": {"day": self._day(), "score": score},
            "streak": self.random.choice([0, 1, 10**12]),
        }
        return signer.dumps(content)

    def _body(self, hidden):
        random = self.random
        fields = hidden | {
            "move": random.choice("UD"),
            "command": random.choice("RQ"),
            "length": "3",
        }
        fields |= {random.choice(FIELDS): self._text() for _ in range(random.randrange(3))}
        kind = random.choice([FORM, FORM, FORM, MULTIPART, "application/json", self._text()])
        body = urlencode(fields).encode()
        if kind == MULTIPART:
            dispositions = random.choice([DISPOSITIONS[:1], DISPOSITIONS])
            parts = (
                f"--x\r\nContent-Disposition: {random.choice(dispositions).format(name)}\r\n"
                f"Content-Type: text/plain; charset={random.choice(['utf-8', 'é'])}\r\n"
                f"\r\n{value}\r\n"
                for name, value in fields.items()
            )
            body = ("".join(parts) + "--x--\r\n").encode()
        if random.random() < 0.15:
            cut = random.randrange(len(body))
            body = body[:cut] + random.randbytes(3) + random.choice([b"", body[cut:]])
        length = self._text() if random.random() < 0.02 else str(len(body))
        return {"CONTENT_TYPE": kind, "CONTENT_LENGTH": length, "wsgi.input": BytesIO(body)}

    def _request(self):
        random = self.random
        year = random.choice([2030] * 6 + [1970, 1999, 2200])
        world.now = datetime(year, 3, random.randint(1, 3), tzinfo=UTC)
        cookie, hidden = random.choice(self.states)
        cookie = self._redated(cookie) if random.random() < 0.2 else cookie
        method = random.choice(["POST"] * 6 + ["GET"] * 3 + ["HEAD", "OPTIONS", "PUT"])
        environ = ENVIRON | {"REQUEST_METHOD": method, "HTTP_COOKIE": f"bridge_web={cookie}"}
        environ["PATH_INFO"] = random.choice(self.paths) + self._text() * (random.random() < 0.15)
        if random.random() < 0.3:
            names = random.sample(["notice", "next", "error", "typed", "language", "check"], 2)
            environ["QUERY_STRING"] = "&".join(f"{name}={self._text()}" for name in names)
        for name in random.sample(HEADERS, random.randrange(3)):
            environ[f"HTTP_{name}"] = self._text()
        return environ | (self._body(hidden) if method != "GET" or random.random() < 0.1 else {})
