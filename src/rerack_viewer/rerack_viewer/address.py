"""Where the page is served. Importing this costs nothing."""

from typing import NamedTuple


class Address(NamedTuple):
    """Where the server listens."""

    host: str = "127.0.0.1"
    port: int = 8642  # 0 for any free one
