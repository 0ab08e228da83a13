"""Lab programs to check: the example with changes, and correct ones in other styles."""

import re
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
EXAMPLE = (EXAMPLES / "lab06.py").read_text()
_, *_PARTS = re.split(
    r"^===== (\w+)\n", Path(__file__).with_name("correct_programs.txt").read_text(), flags=re.M
)
STYLES = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))

NO_BONUS = {"if rank != 1:": "if True:"}


def changed(changes):
    """The example, with each key replaced by its value."""
    source = EXAMPLE
    for old, new in changes.items():
        assert old in source, old
        source = source.replace(old, new)
    return source
