import argparse
import os
import platform
import shutil
import sys

from benchmarks import (
    bots,
    classroom,
    commands,
    counting,
    crowds,
    episodes,
    memory,
    odds,
    requests,
    solver,
    streams,
    tables,
)

PARTS = {
    "requests": requests.whole_games,
    "redis": requests.on_redis,
    "matches": bots.matches,
    "seats": bots.seats,
    "vector": bots.vector,
    "episodes": episodes.episodes,
    "crowd": crowds.in_memory,
    "crowd-redis": crowds.on_redis,
    "rule-sets": crowds.many_rules,
    "readers": crowds.many_reads,
    "races": crowds.racing_steps,
    "tables": tables.requests,
    "table-age": tables.age,
    "streams": streams.streams,
    "solver": solver.solver,
    "odds": odds.odds,
    "advice": odds.advice,
    "hints": odds.first_hints,
    "solving": odds.beside_play,
    "simulations": counting.simulations,
    "luck": counting.luck,
    "trips": counting.trips,
    "boxes": counting.boxes,
    "cores": counting.cores,
    "shoes": counting.matches_of_shoes,
    "commands": commands.commands,
    "check": classroom.programs,
    "rank": classroom.bots,
    "memory": memory.memory,
    "endless": memory.endless,
    "table-memory": tables.memory,
    "solver-memory": solver.solver_memory,
    "simulation-memory": counting.simulation_memory,
}

parser = argparse.ArgumentParser(prog="benchmarks", description="Exits 1 if a target is missed.")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
if missing := [
    tool for tool in ("wrk", "redis-server", "npm", "git", "taskset") if not shutil.which(tool)
]:
    parser.error(f"install {' and '.join(missing)} first")

print(f"Python {platform.python_version()} on {os.cpu_count()} cores of {platform.machine()}")
print("Each ratio is the median of its rounds, with the lowest and the highest.\n")
met = True
for part in chosen:
    for figure in PARTS[part]():
        print(figure, flush=True)
        met &= isinstance(figure, str) or figure.met
sys.exit(0 if met else 1)
