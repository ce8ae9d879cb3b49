"""What the executive says, in chat and to whoever watches its status."""

from collections import deque
from collections.abc import Callable

from cairn.memory.talk import Talk

_KEPT_NOTICES = 8


class Voice:
    def __init__(
        self,
        speak: Callable[[str], None],
        talk: Talk,
        owners: tuple[str, ...],
        on_notice: Callable[[str], None],
    ) -> None:
        self._on_notice = on_notice
        self.notices: deque[str] = deque(maxlen=_KEPT_NOTICES)
        self.noticed = 0
        self._speak = speak
        self._talk = talk
        self._has_owners = bool(owners)

    def say(self, text: str) -> None:
        """To an owner. The model sees it as part of the conversation."""
        self._speak(text)
        self._talk.add("", text)

    def notify(self, text: str) -> None:
        """News that nobody asked for. A bot without owners keeps it out of the chat."""
        self.post(text)
        if self._has_owners:
            self.say(text)

    def post(self, text: str) -> None:
        """Only in the status."""
        self.notices.append(text)
        self.noticed += 1
        self._on_notice(text)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "!", "?")))
