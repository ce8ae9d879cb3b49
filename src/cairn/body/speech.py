"""Turns any text into chat messages that a server takes, and never into a command."""

from collections.abc import Iterator

from cairn.codec.text import one_line

LONGEST_MESSAGE = 256
"""In UTF-16 units, as Java counts."""


def messages_of(text: str) -> Iterator[str]:
    for line in text.splitlines():
        rest = one_line(line, len(line))
        while rest := rest.lstrip("/ "):
            head = rest[:LONGEST_MESSAGE].encode("utf-16-le")[: 2 * LONGEST_MESSAGE]
            message = head.decode("utf-16-le", errors="ignore")
            if len(message) < len(rest) and rest[len(message)] != " ":
                message = message.rpartition(" ")[0] or message
            yield message
            rest = rest[len(message) :]
