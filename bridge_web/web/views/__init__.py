"""One blueprint for each part of the game. None imports another."""
