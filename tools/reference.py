"""Writes the files that restate the vocabulary and the configuration: python -m tools.reference"""

import html
import json
import re
import textwrap
import tomllib
from pathlib import Path

from cairn.config.root import Config
from cairn.vocabulary.calls import usage
from cairn.vocabulary.skills import SKILLS
from tools.interface_page import interface_page

ROOT = Path(__file__).parents[1]

_SKILLS_PREAMBLE = """\
# Skills

This page is generated from `cairn.vocabulary.skills`. A skill can be a goal by itself, as a
`!command` with its arguments in order. It is also a ROS action under the bot's namespace:

```sh
cairn do '!collect oak_log 10'
ros2 action send_goal --feedback /cairn/collect cairn/action/Collect "{block: oak_log, count: 10}"
```

Positions are the game's F3 coordinates. Names may be written as `oak_log`, `minecraft:oak_log` or
`"Oak Logs"`. [Goals](goals.md) has the plain-word forms, and [ROS](ros.md) what a result holds.
"""

_CONFIGURATION_PREAMBLE = """\
# Configuration

This page is generated from `cairn.config`. Write the keys that you change into a YAML file, and
give it as `--config FILE`; options override it. [config/cairn.yaml](../config/cairn.yaml) is a
whole one to start from. Each key is also a [ROS parameter](ros.md#parameters), like `link.name`.

```yaml
link:
  name: Pebble
companion:
  owners: [Alex]
```
"""


def default_configuration() -> str:
    lines = ["# Every setting, at its default. Copy this file, keep what you change, and give it"]
    lines += ["# to `cairn run --config FILE`."]
    for name, section in Config():
        lines += ["", f"{name}:"]
        for key, value in section.model_dump(mode="json").items():
            about = type(section).model_fields[key].description
            lines += textwrap.wrap(about, 100, initial_indent="  # ", subsequent_indent="  # ")
            lines.append(f"  {key}: {json.dumps(value)}")
    return "\n".join(lines) + "\n"


def configuration_page() -> str:
    lines = [_CONFIGURATION_PREAMBLE]
    for name, section in Config():
        lines += [f"## {name}", "", "| Key | Default | Meaning |", "|---|---|---|"]
        for key, value in section.model_dump(mode="json").items():
            about = " ".join(type(section).model_fields[key].description.split())
            lines.append(f"| `{key}` | `{json.dumps(value)}` | {html.escape(about, False)} |")
        lines.append("")
    return "\n".join(lines)


def skills_page() -> str:
    lines = [_SKILLS_PREAMBLE]
    for name, skill in SKILLS.items():
        lines += [f"## {name}", "", f"`{usage(skill)}`", "", str(skill.__doc__), ""]
        notes = [
            f"- `{key}`: {field.description or ''}".rstrip()
            + ("" if field.is_required() else f" Default: `{json.dumps(field.default)}`.")
            for key, field in skill.model_fields.items()
            if field.description or not field.is_required()
        ]
        lines += [*notes, ""] if notes else []
    return "\n".join(lines)


def requirements_beside_ros() -> str:
    pinned = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lines = [
        "# For an official ROS install, which brings rclpy and the numpy that it was built on."
    ]
    lines += [each for each in pinned if not re.match(r"ros-|numpy=", each)]
    return "\n".join(lines) + "\n"


def reference_files() -> dict[str, str]:
    return {
        "config/cairn.yaml": default_configuration(),
        "config/requirements-ros.txt": requirements_beside_ros(),
        "docs/configuration.md": configuration_page(),
        "docs/interfaces.md": interface_page(),
        "docs/skills.md": skills_page(),
    }


if __name__ == "__main__":
    for path, text in reference_files().items():
        (ROOT / path).write_text(text)
