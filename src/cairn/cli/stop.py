"""`cairn stop`: makes a running bot drop its goals, or holds its emergency stop."""

import argparse

from cairn.cli.options import add_options, values_of
from cairn.nodes.namespace import DEFAULT_NAMESPACE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, ("namespace",))
    ways = parser.add_mutually_exclusive_group()
    for flag, summary in (
        ("--emergency", "keep the goals, but hold the body still, without reflexes"),
        ("--release", "release the emergency stop"),
        ("--logout", "also leave the server, which ends the run"),
    ):
        ways.add_argument(flag, action="store_true", help=summary)


def run(arguments: argparse.Namespace) -> int:
    namespace = values_of(arguments).get("namespace", DEFAULT_NAMESPACE)
    if arguments.emergency or arguments.release:
        return _hold(namespace, arguments.emergency)
    return _order(namespace, ("!stop", "!logout") if arguments.logout else ("!stop",))


def _order(namespace: str, orders: tuple[str, ...]) -> int:
    from cairn.cli.attaching import await_answer
    from cairn.client.bot import Bot
    from cairn.codec.text import printable
    from cairn.goals.voice import sentence

    def is_obeyed(words: str) -> bool:
        sent = bot.send(words)
        await_answer(bot, lambda: sent.result)
        assert sent.result is not None
        print(sentence(printable(sent.result.reason)))
        return sent.result.ok

    with Bot(namespace) as bot:
        await_answer(bot, bot.is_listening)
        return 0 if all(map(is_obeyed, orders)) else 1


def _hold(namespace: str, is_held: bool) -> int:
    from std_srvs.srv import SetBool

    from cairn.cli.attaching import await_answer
    from cairn.client.listener import Listener
    from cairn.nodes import names

    with Listener(namespace) as bot:
        client = bot.node.create_client(SetBool, names.EMERGENCY_STOP)
        await_answer(bot, client.service_is_ready)
        answer = client.call_async(SetBool.Request(data=is_held))
        await_answer(bot, answer.done)
    advice = " Nothing guards the bot until `cairn stop --release`." * is_held
    print(answer.result().message + advice)
    return 0 if answer.result().success else 1
