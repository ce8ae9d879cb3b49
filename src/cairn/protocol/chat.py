"""Who is in the game, and what they say."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from cairn.codec.packets import Packet
from cairn.codec.text import plain_text
from cairn.protocol.registries import LONGEST_NAME
from cairn.protocol.wire import ChatChain
from cairn.world.percept import ChatLine

MOST_PLAYERS = 4096
MOST_LINES_A_TICK = 64
LONGEST_LINE = 1024

_MOST_UNACKNOWLEDGED = 64


class Chat:
    def __init__(self, chain: ChatChain, chat_types: Sequence[str], outbox: list[Packet]) -> None:
        self.names: dict[UUID, str] = {}
        self._online: tuple[str, ...] | None = None
        self._chat_types = dict(enumerate(chat_types))
        self._chain = chain
        self._outbox = outbox
        self._lines: list[ChatLine] = []
        if announcement := chain.announcement():
            outbox.append(Packet("chat_session_update", announcement))

    @property
    def online(self) -> tuple[str, ...]:
        if self._online is None:
            self._online = tuple(self.names.values())
        return self._online

    def send(self, text: str) -> None:
        self._outbox.append(Packet("chat_message", self._chain.message(text)))

    def acknowledge(self) -> None:
        if count := self._chain.take_pending():
            self._outbox.append(Packet("message_acknowledgement", {"count": count}))

    def drain(self) -> tuple[ChatLine, ...]:
        lines, self._lines = self._lines, []
        return tuple(lines)

    def on_player_info(self, fields: dict[str, Any]) -> None:
        if fields["action"]["add_player"]:
            self._online = None
            for entry in fields["data"]:
                if len(self.names) < MOST_PLAYERS:
                    self.names[entry["uuid"]] = entry["player"]["name"][:LONGEST_NAME]

    def on_player_remove(self, fields: dict[str, Any]) -> None:
        for player in fields["players"]:
            self.names.pop(player, None)
        self._online = None

    def on_player_chat(self, fields: dict[str, Any]) -> None:
        if self._chain.hear(fields["signature"]) > _MOST_UNACKNOWLEDGED:
            self.acknowledge()
        # By UUID: the name that comes with the message can be anyone's nickname.
        sender = self.names.get(fields["senderUuid"], "")
        whispered = self._chat_types.get(fields["type"].get("chatType")) == "msg_command_incoming"
        self._note(sender, fields["plainMessage"], whispered)

    def on_profileless_chat(self, fields: dict[str, Any]) -> None:
        self._note("", ["[", fields["name"], "] ", fields["message"]])

    def on_system_chat(self, fields: dict[str, Any]) -> None:
        if not fields["isActionBar"]:
            self._note("", fields["content"])

    def _note(self, sender: str, text: object, whispered: bool = False) -> None:
        if len(self._lines) < MOST_LINES_A_TICK:
            self._lines.append(ChatLine(sender, plain_text(text)[:LONGEST_LINE], whispered))
