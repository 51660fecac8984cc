"""Every byte layout, as docs/formats.md describes it.

These modules turn bytes into named tuples of plain numbers and text, and back. They import
nothing of the game, so no change to a rule can change what is stored.
"""
