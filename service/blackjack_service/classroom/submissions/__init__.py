"""From the paths that a teacher gives to a `submission` for each row of a report.

`entries` lists the files of a folder, or of one of the `archives`, in the same form. `kinds`
identifies each file by its content. `search` decides what gets a row, and `supporting` says which
files need none. `belongings` says which files each row's process gets.
"""
