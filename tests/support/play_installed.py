"""python -m tests.support.play_installed COMMAND: play an installed game from an empty folder."""

import os
import re
import sys
from tempfile import TemporaryDirectory

from .crowd import Remote
from .servers import free_port, running


async def play_and_load_assets(player):
    await player.play(5)
    assets = re.findall('"(/static/.+?)"', player.page)
    assert any(asset.endswith(".css") for asset in assets)
    for asset in assets:
        await player.request(asset)


with TemporaryDirectory() as folder:
    port = free_port()
    environment = os.environ | {"XDG_DATA_HOME": folder}
    with running([sys.argv[1], "--port", str(port)], port, cwd=folder, env=environment) as server:
        Remote(is_scripted=False).visit(server, play_and_load_assets)
print("The installed game played to a win.")
