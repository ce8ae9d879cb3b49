"""The protocol's smallest types.

A reader takes the bytes and an offset, and returns the value and the next offset. A writer appends
to a bytearray.
"""

import math
import struct
from collections.abc import Mapping
from uuid import UUID

MAX_VALUES = 200_000
"""In the lists and compounds of one packet. A value may take one byte to send and 300 to hold."""
MAX_STRING_BYTES = 262_144

_LP_STEPS = 32766
_LP_SMALLEST = 3.051944088384301e-5
_LP_LARGEST = 1.7179869183e10
_LP_SHIFTS = {"x": 3, "y": 18, "z": 33}
_LP_LAYOUT = struct.Struct(">BBI")
_LP_CONTINUES = 4


class Metered(bytes):
    """Bytes that count the values read from them, and refuse too many."""

    values = 0
    most_values = MAX_VALUES

    def spend(self, count: int) -> None:
        self.values += count
        if self.values > self.most_values:
            raise ValueError(f"it holds more than {self.most_values:,} values")


def metered(data: bytes) -> Metered:
    return data if isinstance(data, Metered) else Metered(data)


def signed(value: int, bits: int) -> int:
    """The low bits of a number, as two's complement."""
    half = 1 << bits - 1
    return (value + half & 2 * half - 1) - half


def fitted(value: int, bits: int) -> int:
    """The bit pattern of a number that fits, as signed or as unsigned."""
    if not -(1 << bits - 1) <= value < 1 << bits:
        raise ValueError(f"{value} does not fit in {bits} bits")
    return value & (1 << bits) - 1


def read_varint(data: bytes, at: int, bits: int = 32) -> tuple[int, int]:
    value = data[at]
    if value < 0x80:
        return value, at + 1
    value &= 0x7F
    for shift in range(7, bits, 7):
        at += 1
        byte = data[at]
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return (signed(value, bits) if value >> bits - 1 else value), at + 1
    raise ValueError("a variable-length number is too long")


def write_varint(out: bytearray, value: int, bits: int = 32) -> None:
    if not 0 <= value < 0x80:
        value = fitted(value, bits)
        while value >= 0x80:
            out.append(value & 0x7F | 0x80)
            value >>= 7
    out.append(value)


def read_varlong(data: bytes, at: int) -> tuple[int, int]:
    return read_varint(data, at, 64)


def write_varlong(out: bytearray, value: int) -> None:
    write_varint(out, value, 64)


def check_count(data: bytes, at: int, count: int) -> None:
    """Refuse a count before anything is allocated: each element takes a byte at least."""
    if not 0 <= count <= len(data) - at:
        raise ValueError(f"a count of {count} with {len(data) - at} bytes left")


def read_bytes(data: bytes, at: int, count: int) -> tuple[bytes, int]:
    check_count(data, at, count)
    return data[at : at + count], at + count


def read_rest(data: bytes, at: int) -> tuple[bytes, int]:
    return data[at:], len(data)


def read_string(data: bytes, at: int) -> tuple[str, int]:
    count, at = read_varint(data, at)
    if count > MAX_STRING_BYTES:
        raise ValueError(f"a string of {count} bytes")
    raw, at = read_bytes(data, at, count)
    return raw.decode(errors="replace"), at


def write_string(out: bytearray, value: str) -> None:
    raw = value.encode(errors="replace")
    write_varint(out, len(raw))
    out += raw


def read_uuid(data: bytes, at: int) -> tuple[UUID, int]:
    raw, at = read_bytes(data, at, 16)
    return UUID(bytes=raw), at


def write_uuid(out: bytearray, value: UUID) -> None:
    out += value.bytes


def read_lp_vec3(data: bytes, at: int) -> tuple[dict[str, float], int]:
    """A low-precision vector (1.21.9 on): three 15-bit fractions of a whole-number scale."""
    if data[at] == 0:
        return dict.fromkeys(_LP_SHIFTS, 0.0), at + 1
    low, middle, high = _LP_LAYOUT.unpack_from(data, at)
    at += _LP_LAYOUT.size
    packed = high << 16 | middle << 8 | low
    scale = low & 3
    if low & _LP_CONTINUES:
        more, at = read_varint(data, at)
        scale |= fitted(more, 32) << 2
    return {
        axis: (min(packed >> shift & 0x7FFF, _LP_STEPS) * 2.0 / _LP_STEPS - 1.0) * scale
        for axis, shift in _LP_SHIFTS.items()
    }, at


def write_lp_vec3(out: bytearray, value: Mapping[str, float]) -> None:
    parts = [
        0.0 if math.isnan(value[axis]) else max(-_LP_LARGEST, min(value[axis], _LP_LARGEST))
        for axis in _LP_SHIFTS
    ]
    longest = max(map(abs, parts))
    if longest < _LP_SMALLEST:
        out.append(0)
        return
    scale = math.ceil(longest)
    packed = scale & 3 | (_LP_CONTINUES if scale > 3 else 0)
    for part, shift in zip(parts, _LP_SHIFTS.values(), strict=True):
        packed |= math.floor((part / scale * 0.5 + 0.5) * _LP_STEPS + 0.5) << shift
    out += _LP_LAYOUT.pack(packed & 0xFF, packed >> 8 & 0xFF, packed >> 16)
    if scale > 3:
        write_varint(out, scale >> 2)
