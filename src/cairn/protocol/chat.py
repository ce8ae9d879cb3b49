"""Who is in the game, and what they say."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from cairn.codec.packets import Packet
from cairn.codec.text import plain_text
from cairn.protocol.wire import ChatChain
from cairn.world.percept import ChatLine

_MOST_LINES_A_TICK = 64
_MOST_UNACKNOWLEDGED = 64


class Chat:
    def __init__(self, chain: ChatChain, chat_types: Sequence[str], outbox: list[Packet]) -> None:
        self.names: dict[UUID, str] = {}
        self.online: tuple[str, ...] = ()
        self._chat_types = dict(enumerate(chat_types))
        self._chain = chain
        self._outbox = outbox
        self._lines: list[ChatLine] = []
        if announcement := chain.announcement():
            outbox.append(Packet("chat_session_update", announcement))

    def send(self, text: str) -> None:
        self._outbox.append(Packet("chat_message", self._chain.message(text)))

    def acknowledge(self) -> None:
        if count := self._chain.take_pending():
            self._outbox.append(Packet("message_acknowledgement", {"count": count}))

    def drain(self) -> tuple[ChatLine, ...]:
        lines, self._lines = self._lines, []
        return tuple(lines[:_MOST_LINES_A_TICK])

    def on_player_info(self, fields: dict[str, Any]) -> None:
        if fields["action"]["add_player"]:
            self.names.update((entry["uuid"], entry["player"]["name"]) for entry in fields["data"])
            self.online = tuple(self.names.values())

    def on_player_remove(self, fields: dict[str, Any]) -> None:
        for player in fields["players"]:
            self.names.pop(player, None)
        self.online = tuple(self.names.values())

    def on_player_chat(self, fields: dict[str, Any]) -> None:
        if self._chain.hear(fields["signature"]) > _MOST_UNACKNOWLEDGED:
            self.acknowledge()
        # By UUID: the name that comes with the message can be anyone's nickname.
        sender = self.names.get(fields["senderUuid"], "")
        whispered = self._chat_types.get(fields["type"].get("chatType")) == "msg_command_incoming"
        self._lines.append(ChatLine(sender, plain_text(fields["plainMessage"]), whispered))

    def on_profileless_chat(self, fields: dict[str, Any]) -> None:
        text = f"[{plain_text(fields['name'])}] {plain_text(fields['message'])}"
        self._lines.append(ChatLine("", text))

    def on_system_chat(self, fields: dict[str, Any]) -> None:
        if not fields["isActionBar"]:
            self._lines.append(ChatLine("", plain_text(fields["content"])))
