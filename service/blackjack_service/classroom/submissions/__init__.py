"""From the paths that a teacher gives to a `submission` for each row of a report.

`search` decides what gets a row. It works on `entries`, which are alike on disk and in `archives`,
and which have the `kinds` that their content shows. `supporting` says which files need no row.
"""
