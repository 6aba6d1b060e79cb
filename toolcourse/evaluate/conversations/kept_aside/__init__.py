"""For final figures only. Whoever tunes a prompt should neither read nor run these."""

from toolcourse.evaluate.conversations.kept_aside import first, second

CONVERSATIONS = [*first.CONVERSATIONS, *second.CONVERSATIONS]
