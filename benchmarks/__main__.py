import argparse
import os
import platform
import shutil
import sys

from benchmarks import bots, memory, odds, requests

PARTS = {
    "matches": bots.matches,
    "seats": bots.seats,
    "vector": bots.vector,
    "requests": requests.whole_games,
    "stall": requests.beside_a_big_match,
    "odds": odds.odds,
    "redis": requests.on_redis,
    "memory": memory.memory,
}

parser = argparse.ArgumentParser(prog="benchmarks", description="Exits 1 if a target is missed.")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
if missing := [tool for tool in ("wrk", "redis-server") if not shutil.which(tool)]:
    parser.error(f"install {' and '.join(missing)} first")

print(f"Python {platform.python_version()} on {os.cpu_count()} cores of {platform.machine()}")
print("Each ratio is the median of its rounds, with the lowest and the highest.\n")
met = True
for part in chosen:
    for figure in PARTS[part]():
        print(figure, flush=True)
        met &= isinstance(figure, str) or figure.met
sys.exit(0 if met else 1)
