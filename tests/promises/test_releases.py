"""A program written against a release keeps working. `record.py` makes the files beside this."""

import json
from pathlib import Path

import pytest

from tests.promises.record import Recorder, names, operations

RELEASES = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*.json"))
}
DROPPED = "blackjack_schemas.Table"  # with its members; CHANGELOG.md has the upgrade step
each_release = pytest.mark.parametrize("release", RELEASES.values(), ids=list(RELEASES))


def assert_keeps(now, then, place):
    """Replies may grow, and a problem's `detail` is for people."""
    if isinstance(then, dict):
        for field in then:
            assert field in now, f"{place}.{field}"
            if field != "detail":
                assert_keeps(now[field], then[field], f"{place}.{field}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_keeps(*pair, f"{place}[{index}]")
    else:
        assert type(now) is type(then), place
        assert now == pytest.approx(then, abs=1e-9), place


@each_release
def test_recorded_requests_get_the_same_replies(http, release):
    recorder = Recorder(http)
    for exchange in release["exchanges"]:
        recorder.send(*exchange["request"])
        assert_keeps(recorder.exchanges[-1], exchange, " ".join(exchange["request"][:2]))


@each_release
def test_no_name_setting_or_flag_is_lost(release):
    lost = set(release["names"]) - set(names())
    assert {name for name in lost if DROPPED not in (name, name.rpartition(".")[0])} == set()


@each_release
def test_no_operation_is_lost(http, release):
    assert set(release["operations"]) - set(operations(http.get("/openapi.json").json())) == set()


@each_release
def test_saved_games_and_shoes_verify(blackjack, release):
    bodies = [exchange["reply"]["body"] or {} for exchange in release["exchanges"]]
    saved = [body for body in bodies if body.get("result") or body.get("secret")]
    assert len(saved) > 12
    for body in saved:
        run = blackjack("verify", "-", typed=json.dumps(body).encode())
        assert (run.code, run.out[:3]) == (0, "OK:")
