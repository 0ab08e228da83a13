import json
import re
import shlex
from pathlib import Path

import yaml

from blackjack_service.settings import Settings

ROOT = Path(__file__).parents[2]


def test_pins_are_exact_and_name_no_registry():
    lines = [
        line for file in ROOT.glob("requirements/*.txt") for line in file.read_text().splitlines()
    ]
    assert lines
    assert [line for line in lines if not re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line)] == []


def test_the_javascript_tools_lock_file_names_no_registry():
    packages = json.loads((ROOT / "lint/package-lock.json").read_text())["packages"]
    assert packages
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_compose_gives_settings_and_store_options_that_work(monkeypatch, redis_with):
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    for name, value in services["blackjack"]["environment"].items():
        monkeypatch.setenv(name, value)
    assert Settings().model_fields_set == {"store", "trusted_proxies", "solver_processes"}
    assert "ports" not in services["blackjack"], "any proxy is trusted, so only ours may connect"
    with redis_with(*shlex.split(services["valkey"]["command"])[1:]) as redis:
        assert redis.client.config_get("appendfsync") == {"appendfsync": "always"}
        assert redis.client.info("persistence")["aof_enabled"]
