"""What makes two games the same bridge: a daily bridge's date, or else a number.

Short bridges often have the same panes by chance, so the panes cannot say.
"""

from datetime import date
from typing import TypeAlias

Identity: TypeAlias = date | int
