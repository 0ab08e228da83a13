"""Checking students' lab programs (`lab`) and ranking their bots (`bots`).

`submissions` finds the files, `parallel` works through them, and `processes` runs each one.
`child` is the code in that process.
"""
