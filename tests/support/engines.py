"""Debian's Firefox and WebKit. Both take WebDriver's commands, each over its own transport."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from .needs import missing
from .servers import free_port, running

# For each command: its name in Firefox's Marionette protocol, and its WebDriver path.
COMMANDS = {
    "open": ("WebDriver:Navigate", "url"),
    "run": ("WebDriver:ExecuteScript", "execute/sync"),
    "act": ("WebDriver:PerformActions", "actions"),
}
# A new profile would otherwise call home.
QUIET_FIREFOX = {"network.dns.disabled": True, "network.captive-portal-service.enabled": False}


class Driver:
    def __init__(self, send):
        self.send = send

    def open(self, url):
        self.send("open", url=url)

    def value(self, expression):
        return self.send("run", script=f"return {expression}", args=[])

    def wait_for(self, selector):
        ready = f"document.readyState == 'complete' && !!document.querySelector({selector!r})"
        for _ in range(200):
            if self.value(ready):
                return
            time.sleep(0.05)
        raise TimeoutError(f"no {selector} in {self.value('document.body.innerText')}")

    def click(self, selector):
        self.wait_for(selector)
        time.sleep(0.45)  # so that it is not taken for the second of a double click
        element = f"document.querySelector({selector!r})"
        self.value(f"{element}.scrollIntoView({{ block: 'nearest' }})")
        box = self.value(f"{element}.getBoundingClientRect().toJSON()")
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("act", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("act", actions=[{"type": "key", "id": "keys", "actions": steps}])


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        missing("no Firefox found: put firefox-esr or firefox on PATH")
    port = free_port()
    preferences = (QUIET_FIREFOX | {"marionette.port": port}).items()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences)
    Path(folder, "user.js").write_text("\n".join(lines), encoding="utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with (
        running(command, port, stderr=subprocess.DEVNULL, env=os.environ | {"HOME": str(folder)}),
        socket.create_connection(("127.0.0.1", port), timeout=60) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            size = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(size)))

        def call(name, arguments):
            message = json.dumps([0, 1, name, arguments]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()  # the greeting
        call("WebDriver:NewSession", {})
        yield Driver(lambda command, **arguments: call(COMMANDS[command][0], arguments))


@contextmanager
def webkit(folder):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("no WebKit found: install webkit2gtk-driver and xvfb")
    port = free_port()
    with ExitStack() as stack:
        screen = stack.enter_context(
            subprocess.Popen(
                ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )
        stack.callback(screen.terminate)
        environment = os.environ | {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "HOME": str(folder),
        }
        command = ["WebKitWebDriver", f"--port={port}"]
        stack.enter_context(running(command, port, env=environment, stderr=subprocess.DEVNULL))

        def call(path, arguments, method="POST"):
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                connection.request(method, path, json.dumps(arguments))
                response = connection.getresponse()
                value = json.load(response)["value"]
            assert response.status == 200, value
            return value

        session = "/session/" + call("/session", {"capabilities": {}})["sessionId"]
        stack.callback(call, session, {}, "DELETE")
        yield Driver(
            lambda command, **arguments: call(f"{session}/{COMMANDS[command][1]}", arguments)
        )
