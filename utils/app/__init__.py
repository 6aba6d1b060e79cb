"""The chat app of lesson 18. Start reading at `server.py`."""

from utils.app.server import create_app

__all__ = ["create_app"]
