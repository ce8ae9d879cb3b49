"""Compiles a type into `run(data, at) -> (value, at)`, where `data` is `Metered`."""

import struct
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any, ClassVar

from cairn.codec import nbt, primitives
from cairn.codec.source import Options, Source, Type, numbered


class ReaderSource(Source):
    """Each kind's method writes the code that reads one value into `target`."""

    NATIVES: ClassVar[Mapping[str, Callable[..., Any]]] = {
        "varint": primitives.read_varint,
        "varlong": primitives.read_varlong,
        "string": primitives.read_string,
        "UUID": primitives.read_uuid,
        "restBuffer": primitives.read_rest,
        "lpVec3": primitives.read_lp_vec3,
        "anonymousNbt": nbt.read_network,
        "anonOptionalNbt": nbt.read_network,
        "nbt": nbt.read_named,
        "optionalNbt": nbt.read_named,
    }

    def function(self, type_: Type) -> None:
        with self.block("def run(data, at)"):
            self.line(f"return {self.value(type_)}, at")

    def read(self, type_: Type, target: str) -> None:
        if code := self.number_code(type_):
            self._numbers(code, [target])
        elif type_ == "void":
            self.line(f"{target} = None")
        elif isinstance(type_, str):
            self.line(f"{target}, at = {self.callee(type_)}(data, at)")
        else:
            getattr(self, type_[0])(type_[1], target)

    def value(self, type_: Type) -> str:
        variable = self.variable()
        self.read(type_, variable)
        return variable

    def _numbers(self, codes: str, targets: list[str]) -> None:
        layout = struct.Struct(f">{codes}")
        self.line(f"{', '.join(targets)}, = {self.constant(layout.unpack_from)}(data, at)")
        self.line(f"at += {layout.size}")

    def _count(self, options: Options) -> str:
        return self.length(options) if "count" in options else self.value(options["countType"])

    def _fields(self, fields: Options, into: str) -> None:
        for is_number, run in groupby(fields, lambda f: bool(self.number_code(f["type"]))):
            group = list(run)
            if is_number:
                codes = "".join(self.number_code(field["type"]) or "" for field in group)
                self._numbers(codes, [f"{into}[{field['name']!r}]" for field in group])
                continue
            for field in group:
                if "name" in field:
                    self.read(field["type"], f"{into}[{field['name']!r}]")
                else:
                    self._merge(self.resolved(field["type"]), into)

    def _merge(self, type_: Type, into: str) -> None:
        if type_[0] == "container":
            self._fields(type_[1], into)
        elif type_[0] == "switch":
            for case in self.cases(type_[1]):
                self._merge(self.resolved(case), into)
        elif type_ != "void":
            self.line(f"{into}.update({self.value(type_)})")

    def _repeat(self, type_: Type, count: str, target: str) -> None:
        self.line(f"{self.constant(primitives.check_count)}(data, at, {count})")
        self.line(f"data.spend({count})")
        if code := self.number_code(type_):
            self.line(f"{target} = list(struct.unpack_from('>%d{code}' % {count}, data, at))")
            self.line(f"at += {count} * {struct.calcsize('>' + code)}")
            return
        items, start = self.variable("[]"), self.variable("at")
        with self.block(f"for _ in range({count})"):
            self.line(f"{items}.append({self.value(type_)})")
        # Or arrays of empty arrays could cost the square of the packet's length.
        self.line(f"if at - {start} < {count}: raise ValueError('an array of nothing')")
        self.line(f"{target} = {items}")

    def container(self, options: Options, target: str) -> None:
        fields = self.variable("{}")
        with self.scope(fields, options):
            self._fields(options, fields)
        self.line(f"{target} = {fields}")

    def switch(self, options: Options, target: str) -> None:
        for case in self.cases(options):
            self.read(case, target)

    def option(self, options: Options, target: str) -> None:
        with self.block(f"if {self.value('bool')}"):
            self.read(options, target)
        self.line(f"else: {target} = None")

    def buffer(self, options: Options, target: str) -> None:
        count = self._count(options)
        self.line(f"{target}, at = {self.constant(primitives.read_bytes)}(data, at, {count})")

    def array(self, options: Options, target: str) -> None:
        if options["type"] == "u8":
            self.buffer(options, target)
        else:
            self._repeat(options["type"], self._count(options), target)

    def mapper(self, options: Options, target: str) -> None:
        number = self.value(options["type"])
        self.line(f"{target} = {self.constant(numbered(options))}.get({number}, {number})")

    def bitflags(self, options: Options, target: str) -> None:
        bits = self.value(options["type"])
        flags = (f"{name!r}: {bits} & {1 << i} != 0" for i, name in enumerate(options["flags"]))
        self.line(f"{target} = {{{', '.join(flags)}}}")

    def bitfield(self, options: Options, target: str) -> None:
        shift = sum(part["size"] for part in options)
        raw = self.value(["buffer", {"count": shift // 8}])
        bits = self.variable(f"int.from_bytes({raw})")
        parts = []
        for part in options:
            size = part["size"]
            shift -= size
            half = 1 << size - 1 if part["signed"] else 0
            parts.append(f"{part['name']!r}: ({bits} >> {shift} & {2**size - 1} ^ {half}) - {half}")
        self.line(f"{target} = {{{', '.join(parts)}}}")

    def entityMetadataLoop(self, options: Options, target: str) -> None:
        items = self.variable("[]")
        with self.block(f"while data[at] != {options['endVal']}"):
            self.line("data.spend(1)")
            self.line(f"{items}.append({self.value(options['type'])})")
        self.line(f"{target}, at = {items}, at + 1")

    def topBitSetTerminatedArray(self, options: Options, target: str) -> None:
        """Containers whose first field, a byte, lends its top bit to say that more follow."""
        first = options["type"][1][0]["name"]
        items, more = self.variable("[]"), self.variable("True")
        with self.block(f"while {more}"):
            self.line("data.spend(1)")
            self.line(f"{more} = data[at] & 0x80")
            item = self.value(options["type"])
            self.line(f"{item}[{first!r}] &= 0x7F")
            self.line(f"{items}.append({item})")
        self.line(f"{target} = {items}")

    def registryEntryHolder(self, options: Options, target: str) -> None:
        number, inline = self.value("varint"), options["otherwise"]
        self.line(f"if {number}: {target} = {{{options['baseName']!r}: {number} - 1}}")
        with self.block("else"):
            self.container([inline], target)

    def registryEntryHolderSet(self, options: Options, target: str) -> None:
        count, listed = self.variable(f"{self.value('varint')} - 1"), options["otherwise"]
        with self.block(f"if {count} == -1"):
            self.container([options["base"]], target)
        with self.block("else"):
            self.line(f"{target} = {{}}")
            self._repeat(listed["type"], count, f"{target}[{listed['name']!r}]")
