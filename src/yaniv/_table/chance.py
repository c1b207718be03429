"""Where a live table's cards come from."""

import os
from random import SystemRandom


class SecureRandom(SystemRandom):
    """The system's secure generator, read a block at a time to spare each card a system call."""

    def __init__(self) -> None:
        super().__init__()
        self._unused = bytearray()

    def getrandbits(self, k: int, /) -> int:
        if not 0 <= k <= 8:
            return super().getrandbits(k)
        if not self._unused:
            self._unused += os.urandom(1024)
        return self._unused.pop() >> (8 - k)
