"""`struct` objects that releases exported. Only programs written against those use them."""

from struct import Struct

RESULT = Struct(">BHH")
NAME = Struct(">IB")
ENTRY = Struct(">I5s")
TABLE = Struct(">?6sB")
HISTORY_ROWS = [Struct("3s3s"), Struct("3s5s"), Struct("6s5s")]
CHALLENGE_1 = Struct(">BBI??HHH")
CHALLENGE_2 = Struct(">BBI??HH?6s")
CHALLENGE_3 = Struct(">BB3s??6s2sB")
TRANSFER = Struct(">BIIHB18HB18H")
