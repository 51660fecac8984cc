"""The process that serves the game, its settings and its key file."""
