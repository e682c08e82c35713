"""Python values as the text of options. Their names and forms come from the settings table."""

import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import numpy as np

from . import _core

# Python gives these their values itself.
_HIDDEN = ("output", "quiet")


@cache
def _placeholders(command: str) -> dict[str, str]:
    return {name: placeholder for name, placeholder, _ in _core.options(command)}


def _text(value: object, separator: str = ",") -> str:
    if isinstance(value, (str, bytes, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, Iterable):
        return separator.join(_text(item) for item in value)
    # The shortest text of a float32 stands for a different double.
    return str(value.item() if isinstance(value, np.generic) else value)


def _texts(placeholder: str, value: object) -> Iterator[str]:
    separator = next((mark for mark in ":/" if mark in placeholder), ",")
    if isinstance(value, (bool, np.bool_)):
        yield ("no", "yes")[bool(value)] if placeholder else ("false", "true")[bool(value)]
    elif isinstance(value, Mapping):
        yield from (f"{name}={_text(item, separator)}" for name, item in value.items())
    elif placeholder == "SCENE" and isinstance(value, (list, tuple)):
        yield from map(_text, value)
    else:
        yield _text(value, separator)


def option_texts(command: str, options: Mapping[str, object]) -> list[tuple[str, bytes]]:
    """An option that is None is left out. The module refuses unknown names."""
    texts: list[tuple[str, bytes]] = []
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if name in _HIDDEN:
            raise ValueError(f"{keyword} is for the command line. Write files with swingmap.save.")
        if value is not None:
            placeholder = _placeholders(command).get(name, "")
            texts += [(name, os.fsencode(text)) for text in _texts(placeholder, value)]
    return texts


def system_texts(system: object) -> list[tuple[str, str]]:
    """The parts of a [system] table, or just its equations."""
    parts = system if isinstance(system, Mapping) else {"equations": system}
    texts = []
    for key, part in parts.items():
        if isinstance(part, Mapping):
            sign = ":" if key == "escape" else " ="
            part = [f"{name}{sign} {_text(value)}" for name, value in part.items()]
        texts.append((str(key), _text(part, "," if key in ("coordinates", "angles") else "\n")))
    return texts


def as_keywords(command: str, message: str) -> str:
    """The message, with the options that it names spelt as Python's keywords."""

    def keyword(name: str) -> str:
        return name.replace("-", "_")

    def respelt(found: "re.Match[str]") -> str:
        return f"`{keyword(found[1])}`" if found[1] in _placeholders(command) else found[0]

    if message.startswith("unknown option"):
        hint = " Parameters and start values go in `set`, as in set={'g': 9.8}."
        return re.sub(r"(?<=[a-z])-(?=[a-z])", "_", message) + hint
    return re.sub(r"--([a-z][-a-z]*)", respelt, message)


def options_help(command: str) -> str:
    lines = [
        f"{name.replace('-', '_')}={placeholder or 'True'}\n"
        + textwrap.fill(sentence, 88, initial_indent="    ", subsequent_indent="    ")
        for name, placeholder, sentence in _core.options(command)
        if name not in _HIDDEN
    ]
    return "\n".join(lines)
