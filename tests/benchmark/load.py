"""Real servers under load: speed, a burst and memory."""

import subprocess
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles

import psutil

from ..support import abuse
from ..support.crowd import Remote, run_crowd
from ..support.servers import DEFAULT, GRANIAN, NGINX, WAITRESS, game_server, nginx_before

ROUNDS = 5
BURST = 900
SET_UPS = {"waitress": WAITRESS, "default": DEFAULT, "nginx + granian": GRANIAN}


@contextmanager
def _set_up(name):
    """Yield the process that runs the game and the one that players connect to."""
    is_proxied = name.startswith("nginx")
    with ExitStack() as stack:
        game = stack.enter_context(
            game_server(SET_UPS[name], stderr=subprocess.DEVNULL, BEHIND_TLS_PROXY=str(is_proxied))
        )
        yield game, stack.enter_context(nginx_before(game.port)) if is_proxied else game


def _available(names):
    if not NGINX:
        print("nginx is not installed, so the recipe is not measured")
    return [name for name in names if NGINX or not name.startswith("nginx")]


def _play(front, players, requests):
    crowd = [Remote() for _ in range(players)]
    run_crowd(front, crowd, length=10, requests=requests)
    return crowd


def report_speed():
    with ExitStack() as stack:
        fronts = {name: stack.enter_context(_set_up(name))[1] for name in _available(SET_UPS)}
        for front in fronts.values():
            _play(front, players=8, requests=500)  # warms up every worker
        _compare(fronts, players=32)


def _compare(fronts, players):
    latencies, seconds = defaultdict(list), defaultdict(float)
    # Taking turns exposes every set-up to the same noise.
    for _ in range(ROUNDS):
        for name, front in fronts.items():
            began = time.perf_counter()
            crowd = _play(front, players, requests=2000)
            seconds[name] += time.perf_counter() - began
            latencies[name] += [latency for player in crowd for latency in player.latencies]
    rates = {name: len(latencies[name]) / seconds[name] for name in fronts}
    for name, rate in rates.items():
        percentiles = quantiles(latencies[name], n=100)
        print(
            f"{name}, {players} players: {rate:.0f} moves/s"
            f" ({rate / rates['waitress']:.2f} x waitress),"
            f" p50 {percentiles[49] * 1000:.0f} ms, p99 {percentiles[98] * 1000:.0f} ms"
        )


def report_memory():
    with _set_up("default") as (game, front):
        made = 0
        for total in (5_000, 30_000):
            made += sum(player.requests for player in _play(front, 32, requests=total - made))
            print(f"{made} requests: {psutil.Process(game.pid).memory_info().rss / 1e6:.1f} MB")


def report_burst():
    abuse.allow_many_files()
    with _set_up("default") as (game, _):
        abuse.visit(game)  # compiles the templates
        rounds, waits_behind_leavers = [], []
        for _ in range(ROUNDS):
            rounds.append(abuse.waits_in_a_burst(game, BURST))
            waits_behind_leavers.append(abuse.wait_behind_clients_that_left(game, BURST))
    first, middle, last = (median(waits[at] for waits in rounds) for at in (0, BURST // 2, -1))
    print(
        f"{BURST} requests at once: the first is answered after {first:.2f} s"
        f" ({first / last:.2f} of the last one's wait), the median after {middle:.2f} s"
        f" ({middle / last:.2f}) and the last after {last:.2f} s"
    )
    behind = median(waits_behind_leavers)
    print(f"if they all leave, the next page takes {behind:.2f} s ({behind / last:.2f})")
