"""One login: the socket, the thread that reads it, and the queue that the tick drains."""

import threading
import time
from collections.abc import Collection, Iterable
from queue import SimpleQueue

from cairn.codec.packets import Codec, Packet
from cairn.config.link import LinkConfig
from cairn.protocol.account import Account
from cairn.protocol.address import Address
from cairn.protocol.dialogue import Dialogue
from cairn.protocol.kicks import THROTTLED, Parting, SentAway
from cairn.protocol.ration import Ration
from cairn.protocol.wire import ChatChain, Wire, WireError
from cairn.vocabulary.codes import InputError

THROTTLE_SECONDS = 4.5
"""Paper refuses a second login from one address within 4 s."""

_LOGIN_ATTEMPTS = 3


class Refused(InputError):
    """The server has turned the login down."""

    def __init__(self, refusal: SentAway) -> None:
        super().__init__(str(refusal))
        self.parting = refusal.parting


class Session:
    def __init__(self, config: LinkConfig, address: Address, codec: Codec) -> None:
        self.inbox: SimpleQueue[list[Packet]] = SimpleQueue()
        """Each list belongs in one tick. An empty one says that no more will come for it."""
        self.ended: str | None = None
        self.parting = Parting.PASSING
        self._config = config
        self._address = address
        self._codec = codec
        self._ration = Ration()
        self._wire: Wire

    def open(self, account: Account, block_states: int, wanted: Collection[str]) -> Packet:
        """Returns the packet with which the server lets the bot into a world."""
        for attempts_left in reversed(range(_LOGIN_ATTEMPTS)):
            try:
                dialogue, login = self._log_in(account, block_states, wanted)
                break
            except SentAway as refusal:
                if not attempts_left or THROTTLED not in str(refusal):
                    raise Refused(refusal) from None
                time.sleep(THROTTLE_SECONDS)
            except WireError as error:
                raise InputError(f"Cannot join {self._address}: {error}.") from None
        threading.Thread(target=self._listen, args=(dialogue,), name="network", daemon=True).start()
        return login

    def send(self, packets: Iterable[Packet]) -> None:
        """Call it once in each tick."""
        self._ration.renew()
        payloads = [self._codec.encode("play", "toServer", *packet) for packet in packets]
        if payloads and self.ended is None:
            self._wire.write(payloads)

    def new_chat_chain(self) -> ChatChain:
        return self._wire.new_chat_chain()

    def close(self, reason: str) -> None:
        if self.ended is None:
            self.ended = reason
            self._ration.renew()
            self.inbox.put([])
            self._wire.close()

    def _log_in(
        self, account: Account, block_states: int, wanted: Collection[str]
    ) -> tuple[Dialogue, Packet]:
        self._wire = Wire(self._address, self._codec.version.protocol, account)
        dialogue = Dialogue(
            self._wire,
            self._codec,
            name=account.name,
            config=self._config,
            block_states=block_states,
            wanted=wanted,
        )
        try:
            self._wire.begin_login(self._config.silence_seconds)
            while True:
                packets = dialogue.receive(self._wire.read())
                login = next((each for each in packets if each.name == "login"), None)
                if others := [each for each in packets if each is not login]:
                    self.inbox.put(others)
                if login:
                    return dialogue, login
        except BaseException:
            self._wire.close()
            raise

    def _listen(self, dialogue: Dialogue) -> None:
        reason = "Cairn's network thread failed."
        try:
            while self.ended is None:
                if self._ration.is_spent(dialogue.load):
                    self.inbox.put([])
                    if self.ended is None:
                        self._ration.await_renewal()
                elif packets := dialogue.receive(self._wire.read()):
                    self.inbox.put(packets)
        except SentAway as kick:
            reason, self.parting = str(kick), kick.parting
        except WireError as error:
            reason = f"The connection to {self._address} was lost: {error}."
        finally:
            self.close(reason)
