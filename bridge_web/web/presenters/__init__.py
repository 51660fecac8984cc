"""What templates are given, so that they decide nothing about the rules."""
