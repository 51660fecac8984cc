"""Every stored thing. docs/formats.md has the versions, and how to change one.

Each one has a module, whose `write` makes the current version and whose `read` opens any version.
Apart from `Game.has_slipped`, only these modules know what an earlier release stored. They take
no size from a rule, so no change to a rule can change what a stored byte means.
"""
