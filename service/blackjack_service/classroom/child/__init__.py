"""The code that runs in a student's process.

The `launcher` forks a `supervisor` for each file, which forks each run of a `program` or a `bot`.
`landlock` confines the run, and `confinement` says what it may still read.
"""
