import pytest

from cairn.codec.text import MAX_LENGTH, plain_text


@pytest.mark.parametrize(
    ("component", "text"),
    [
        ("§chi\x1b[2J", "hi[2J"),
        (None, ""),
        ({"text": "a", "extra": ["b", {"": "c"}, {"text": "d", "bold": 1}]}, "abcd"),
        ({"translate": "multiplayer.disconnect.server_full"}, "The server is full!"),
        ({"translate": "chat.type.text", "with": ["Ann", {"text": "50%s"}]}, "<Ann> 50%s"),
        ({"translate": "build.tooHigh", "with": [319]}, "Height limit for building is 319"),
        (
            {
                "translate": "death.attack.mob",
                "with": ["Bo", {"translate": "entity.minecraft.zombie"}],
            },
            "Bo was slain by Zombie",
        ),
        ({"translate": "x", "fallback": "%2$s %1$s%% %s %9$s", "with": ["a", "b"]}, "b a% a "),
        ({"translate": "some.key", "with": ["a"]}, "some.key (a)"),
        ({"translate": "%s: %s", "with": ["Ann", "hi"]}, "Ann: hi"),
    ],
)
def test_plain_text(component, text):
    assert plain_text(component) == text


def test_text_that_multiplies_or_runs_on_is_cut():
    bomb = "boom"
    for _ in range(40):
        bomb = {"translate": "x", "fallback": "%1$s" * 100, "with": [bomb]}
    assert plain_text(["before", *[bomb] * 100, "after"]) == "before"
    assert len(plain_text("x" * 100_000)) == MAX_LENGTH
