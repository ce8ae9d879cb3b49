"""YAML as people type it."""

import re
from itertools import islice
from typing import Any

import yaml

from cairn.config.outlines import yaml_spots

MAX_VALUES = 200_000
MAX_DEPTH = 32

_KINDS = (":null", ":str", ":seq", ":map")
_CURLY = re.compile("[\u201c\u201e](.*)[\u201d\u201c]|\u2018(.*)\u2019", re.DOTALL)
_NEVER_CLOSED = re.compile("[\u201c\u201e][^\u201d\u201c]*|\u2018[^\u2019]*")


class _Loader(yaml.SafeLoader):
    """Leaves each value as it is written, for the model to read as the kind that it wants.

    YAML's own guesses make 26.1 of the version 26.10, and False of the word off.
    """

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, form) for tag, form in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }
    yaml_constructors = {  # noqa: RUF012
        tag: construct
        for tag, construct in yaml.SafeLoader.yaml_constructors.items()
        if tag is None or tag.endswith(_KINDS)
    }

    def compose_scalar_node(self, anchor: Any) -> yaml.ScalarNode:
        node = super().compose_scalar_node(anchor)
        if node.style is not None:
            return node
        if node.tag.startswith("!"):
            # To YAML, the first word of `!collect oak_log 10` is a tag.
            node.value, node.tag = f"{node.tag} {node.value}".strip(), self.DEFAULT_SCALAR_TAG
        elif quoted := _CURLY.fullmatch(node.value):
            node.value = quoted[1] or quoted[2] or ""
        elif _NEVER_CLOSED.fullmatch(node.value):
            raise _refusal(node, 'write " in place of the curly quotation marks')
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        """Plain YAML lets a repeated key silently replace the first."""
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _refusal(key, "a value that begins with a bracket needs quotation marks")
            if key.value in seen:
                raise _refusal(key, f"{key.value[:64]} is given twice")
            seen.add(key.value)
        return node

    def construct_document(self, node: yaml.Node) -> Any:
        for count, spot in enumerate(islice(yaml_spots(node), MAX_VALUES + 1)):
            if count == MAX_VALUES or len(spot.path) > MAX_DEPTH:
                mark = yaml.Mark("", 0, spot.line - 1, 0, None, 0)
                problem = f"there are over {MAX_VALUES:,} keys and values, or {MAX_DEPTH} levels"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
        return super().construct_document(node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # A key with nothing after it, such as a section that is all comments, is not given.
        mapping = super().construct_mapping(node, deep)
        return {key: value for key, value in mapping.items() if value is not None}


def _refusal(node: yaml.Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


def values_of(text: str) -> object:
    """Mappings, lists, strings and None. YAMLError if it is not YAML."""
    return yaml.load(text, _Loader)


def tree_of(text: str) -> yaml.Node | None:
    tree: yaml.Node | None = yaml.compose(text, _Loader)
    return tree
