"""Seeded damage to bytes, to text, and to trees such as NBT."""

import math
import os
import re
import traceback
from random import Random

from cairn.codec import nbt

NUMBERS = (0, 1, -1, 2, 127, 128, 255, 4096, 2**31 - 1, -(2**31))
FLOATS = (0.0, 0.5, -9.9, 1e-40, 3e7, -3e7, 3e38, math.inf, -math.inf, math.nan)

_BYTES = (b"\0", b"\x80", b"\xff", b"\x7f\xff\xff\xff", b"\xff\xff\xff\xff\x07", b"\x7f\xf0")
_WORDS = (
    *"()[]{}\"'\\=,:!#@~^$%*&|<>?-.\n\t\0\x1b\u201c\u00b2\u0663\u0130\ud800\U0001f600",
    *("", " ", "0", "-1", "1e999", "1e99", "nan", "inf", "null", "true", "1.5", "1..", "[I;"),
    *("9" * 30, "9" * 5000, "[" * 300, "a " * 100, "minecraft:", "!!int ", "&a ", "*a", "<<: "),
)
_VALUES = (*NUMBERS, *FLOATS, "", "air", "a[", b"", b"\xff" * 9, [], [[]], [-1] * 3, {}, {"": {}})


def damaged_bytes(random, data):
    out = bytearray(data)
    for _ in range(random.choice((1, 1, 2, 5))):
        at, size = random.randrange(len(out) + 1), random.choice((0, 1, 1, 4, 40))
        source = random.randrange(len(out) + 1)
        piece = random.choice((random.randbytes(size), out[source : source + size], *_BYTES))
        out[at : at + random.choice((len(piece), len(piece), len(piece), size))] = piece
    return bytes(out if random.random() < 0.95 else out[: random.randrange(len(out) + 1)])


def damaged_text(random, texts):
    """One of `texts`, with words of another or with troublesome ones."""
    words, others = (re.findall(r"\w+|\W", random.choice(texts)) or [""] for _ in range(2))
    for _ in range(random.choice((1, 1, 2, 4))):
        at = random.randrange(len(words))
        word = random.choice(random.choice((others, _WORDS)))
        words[at] = random.choice((word, word, words[at] + word))
    return "".join(words)


def damaged_tree(random, tree):
    """A copy with one value dropped, or of another size or kind."""
    if not (isinstance(tree, dict | list) and tree) or random.random() < 0.1:
        if isinstance(tree, int) and abs(tree) < 2**31 and random.random() < 0.7:
            return random.choice((*NUMBERS, tree ^ 1, ~tree))
        return random.choice(_VALUES)
    copy = tree.copy() if isinstance(tree, dict) else type(tree)(tree)
    key = random.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
    if random.random() < 0.1 or isinstance(tree, nbt.IntArray | nbt.LongArray):
        del copy[key]
    else:
        copy[key] = damaged_tree(random, tree[key])
    return copy


def fuzz(attempt, times, *refusals):
    """Gives `attempt` one seeded Random after another, and fails with each kind of fault."""
    faults, refused = {}, 0
    seeds = range(times * int(os.environ.get("CAIRN_FUZZ", "1")))
    for seed in seeds:
        try:
            attempt(Random(seed))
        except refusals:
            refused += 1
        except Exception as fault:
            where = traceback.extract_tb(fault.__traceback__)[-1]
            story = "".join(traceback.format_exception(fault, limit=-4))[-1200:]
            faults.setdefault((where.filename, where.lineno), f"Seed {seed}: {story}")
    print(f"{len(seeds)} tried, {refused} refused, {len(faults)} faults")
    assert not faults, "\n".join(faults.values())
    assert refused < len(seeds), "no damage was slight enough to reach the code behind the parser"
