"""A ROS tool with its default settings sees a node that is bound to loopback.

Such a tool listens to every network, so both run where there is none but a wire to itself.
"""

import os
import subprocess
import sys

import pytest

APART = ("unshare", "--map-root-user", "--net", "sh", "-ec")
WIRE = """
ip link set lo up
ip link add one type veth peer name two
ip address add 10.77.0.1/24 dev one
ip link set one up
ip link set two up
"""
BOT = """
import subprocess, sys, os, psutil
plain = dict(os.environ)
from cairn.client.listener import Listener
from std_msgs.msg import String
with Listener("bot") as bot:
    publisher = bot.node.create_publisher(String, "news", 1)
    tool = subprocess.Popen([sys.executable, "-c", sys.argv[1]], env=plain)
    while tool.poll() is None:
        publisher.publish(String(data="seen"))
        bot.spin()
    print(*{each.laddr.ip for each in psutil.Process().net_connections("inet")})
"""
TOOL = """
import rclpy, time
from std_msgs.msg import String
rclpy.init()
node, heard, deadline = rclpy.create_node("tool"), [], time.monotonic() + 60
node.create_subscription(String, "/bot/news", heard.append, 1)
while not heard and time.monotonic() < deadline:
    rclpy.spin_once(node, timeout_sec=1)
print(heard[0].data)
"""


def test_a_default_node_on_this_machine_sees_the_bot():
    if subprocess.run([*APART, WIRE], capture_output=True, check=False).returncode:
        pytest.skip("this user cannot make a network namespace")
    ours = ("FASTRTPS_", "ROS_AUTOMATIC_DISCOVERY_RANGE", "CAIRN_")
    plain = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
    command = [*APART, WIRE + 'exec "$@"', "sh", sys.executable, "-c", BOT, TOOL]
    done = subprocess.run(command, env=plain, capture_output=True, text=True, timeout=120)
    assert done.stdout.split() == ["seen", "127.0.0.1"], done.stderr
