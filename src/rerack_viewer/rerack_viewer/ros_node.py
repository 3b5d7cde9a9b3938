"""The viewer's node: serves the page for whatever graph it finds, and may record it."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from rerack_ros.follower import Follower
from rerack_ros.nodes import RerackNode, run
from rerack_viewer.address import Address
from rerack_viewer.browser import open_page
from rerack_viewer.live import GRAPH, watching


class ViewerNode(RerackNode):
    """Serves until the node ends."""

    def __init__(self, **options: Any) -> None:
        super().__init__("viewer", **options)
        settings, self._stack = self.settings, ExitStack()
        address = Address(settings["host"], settings["port"])
        recording = Path(settings["record"]) if settings["record"] else None
        live = self._stack.enter_context(
            watching(GRAPH, address, recording, overwrite=settings["overwrite"])
        )
        Follower(self, live.session)
        assert live.server
        # Not through the logger, which would publish the token on /rosout.
        print(f"The viewer is at {live.server.url}", flush=True)
        if settings["browser"]:
            open_page(live.server.url)

    def halt(self) -> None:
        self._stack.close()


def main() -> None:
    """The node's whole process."""
    run(ViewerNode)


if __name__ == "__main__":
    main()
