"""`show`: tools, conversations, graphs and tables, as HTML with a plain-text form beside it."""

from utils.display.dispatch import show

__all__ = ["show"]
