"""`cairn run` in processes of its own, with the test as a ROS client beside it."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryDirectory

import psutil

from cairn.client.bot import Bot

CAIRN = (sys.executable, "-m", "cairn.cli")
_runs = count()


def fresh_namespace():
    return f"test_{os.getpid()}_{next(_runs)}"


def cairn(*arguments, timeout=150):
    with _apart() as env:
        command = [*CAIRN, *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=timeout, env=env)


@contextmanager
def _apart():
    """An environment in which the bot's memory files are not among the user's."""
    with TemporaryDirectory() as home:
        yield os.environ | {"HOME": home}


class Stack:
    def __init__(self, process, bot):
        self.process, self.bot = process, bot

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, f"still waiting: {self.bot.status}"
            self.bot.spin(0.02)
        return value

    def do(self, goal, seconds=90):
        sent = self.bot.send(goal)
        return self.until(lambda: sent.result, seconds)

    def call(self, kind, name, request):
        client = self.bot.node.create_client(kind, name)
        self.until(client.service_is_ready)
        answer = client.call_async(request)
        self.until(answer.done)
        self.bot.node.destroy_client(client)
        return answer.result()

    def nodes(self):
        children = psutil.Process(self.process.pid).children()
        return {
            word.split(".")[-1].removesuffix("_node"): child
            for child in children
            if child.status() != psutil.STATUS_ZOMBIE
            for word in child.cmdline()
            if word.startswith("cairn.nodes.")
        }


@contextmanager
def stack(*arguments, command="run"):
    namespace = fresh_namespace()
    words = [*CAIRN, command, "--namespace", namespace, *arguments]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with _apart() as env:
        process = subprocess.Popen(words, env=env, **output)
        try:
            with Bot(namespace) as bot:
                running = Stack(process, bot)
                running.until(lambda: process.poll() is not None or bot.status.ready)
                assert process.poll() is None
                running.until(bot.is_listening)
                yield running
        finally:
            process.terminate()
            print(process.communicate(timeout=30)[0])
