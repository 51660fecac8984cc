"""What templates are given, so that they decide nothing about the rules.

Each presenter is a frozen dataclass, and a function beside it makes one.
"""
