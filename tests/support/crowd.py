"""Players over real sockets, light enough to leave the CPU to the server."""

import asyncio
import gzip
import re
import ssl
import time
from urllib.parse import urlencode


class Remote:
    """One player, who keeps a cookie and checks that each action had exactly its effect."""

    def __init__(self, *, is_scripted=True, prefix=""):
        self.is_scripted = is_scripted
        self.prefix = prefix
        self.cookie = ""
        self.page = ""
        self.requests = 0
        self.latencies = []
        self.writer = None

    async def connect(self, server):
        await self.hang_up()
        certificate = getattr(server, "certificate", None)
        tls = certificate and ssl.create_default_context(cafile=certificate)
        self.server = server
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", server.port, ssl=tls)

    async def hang_up(self):
        if self.writer:
            self.writer.transport.abort()
            self.writer = None
            await asyncio.sleep(0)  # the socket closes on the loop's next turn

    def visit(self, server, activity):
        """Connect, await `activity(self)` and hang up."""

        async def run():
            await self.connect(server)
            try:
                await activity(self)
            finally:
                await self.hang_up()

        asyncio.run(run())

    async def request(self, path, fields=None):
        body = urlencode(fields or {})
        lines = [
            f"{'POST' if fields else 'GET'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.server.port}",
            f"Cookie: {self.cookie}",
            "Accept-Encoding: gzip",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        if self.is_scripted and (assets := re.search('data-assets="(.+?)"', self.page)):
            lines += ["Prefer: return=representation", f"Bridge-Assets: {assets[1]}"]
        self.writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        headers = {name.lower(): value for name, value in re.findall("\n(.+?): (.*)\r", head)}
        content = await self.reader.readexactly(int(headers["content-length"]))
        self.requests += 1
        if "set-cookie" in headers:
            self.set_cookie = headers["set-cookie"]
            self.cookie = self.set_cookie.partition(";")[0]  # the game's cookie outranks the other
        if headers.get("connection") == "close":
            await self.connect(self.server)
        if head.split()[1] == "303":
            assert headers["location"] == f"{self.prefix}/"
            return await self.request(headers["location"])
        assert head.split()[1] == "200", head
        self.page = (gzip.decompress(content) if "content-encoding" in headers else content).decode(
            errors="replace"
        )  # it may be a picture
        return None

    async def submit(self, **fields):
        action = re.search('<form[^>]* action="(.+?)"', self.page)[1]
        hidden = re.findall('type="hidden" name="(.+?)" value="(.*?)"', self.page)[:2]
        began = time.perf_counter()
        await self.request(action, dict(hidden) | fields)
        return time.perf_counter() - began

    def count(self, mark):
        return self.page.count(f'data-mark="{mark}"')

    async def play(self, length, between=None):
        """Cross with perfect memory, awaiting `between` before each move."""
        await self.request(f"{self.prefix}/new")
        await self.submit(length=length)
        memory, step, attempts = ["U"] * length, 0, 1
        while step < length:
            if between:
                await between()
            self.latencies.append(await self.submit(move=memory[step]))
            assert self.count("O") + self.count("X") == step + 1
            if self.count("X"):
                memory[step] = "D"
                self.latencies.append(await self.submit(command="R"))
                assert self.count("O") + self.count("X") == 0
                step, attempts = 0, attempts + 1
            else:
                step += 1
        assert attempts == 1 + memory.count("D")
        assert "게임 성공 여부: 성공" in self.page
        assert f"총 시도한 횟수: {attempts}<" in self.page


def run_crowd(server, crowd, *, length, requests=0, seconds=600):
    """Everyone plays one game at once, then more until `requests` have been made."""

    async def keep_playing(player):
        await player.play(length)
        while sum(member.requests for member in crowd) < requests:
            await player.play(length)

    async def run():
        try:
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(player.connect(server) for player in crowd))
                await asyncio.gather(*map(keep_playing, crowd))
        finally:
            await asyncio.gather(*(player.hang_up() for player in crowd))

    asyncio.run(run())
