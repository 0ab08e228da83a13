import runpy
import sys
from pathlib import Path

SCRIPT = str(Path(__file__).parents[3] / "examples/edge_by_count.py")


def test_the_example_plots_the_edge_by_count(live, tmp_path, monkeypatch, capsys):
    picture = tmp_path / "edge.png"
    monkeypatch.setenv("BLACKJACK_URL", live.url)
    monkeypatch.setattr(sys, "argv", [SCRIPT, "--shoes", "100", "--picture", str(picture)])
    runpy.run_path(SCRIPT, run_name="__main__")
    assert capsys.readouterr().out.startswith("With flat bets: ")
    assert picture.read_bytes().startswith(b"\x89PNG")
