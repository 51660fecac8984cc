"""python -m tests.support.faulty_game FAULT --port P: the command, serving a game with a fault."""

import sys
import time

from jinja2 import DictLoader

from bridge_web import cli, create_app

fault = sys.argv.pop(1)
app = create_app()
if fault == "slow":
    app.before_request(lambda: time.sleep(0.11))
if fault == "no-templates":
    app.jinja_loader = DictLoader({})
cli.create_app = lambda: app
cli.main()
