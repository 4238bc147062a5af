"""Finding gettext catalogues: the host's first, then the plugins', then the library's."""

from __future__ import annotations

import functools
import gettext
import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from .._model.errors import PluginError, SetupError, show

_DOMAIN = "uno_rules"
_LANGUAGES = ("en", "fr", "eo", "es", "de", "pt_BR", "zh_Hans")
#: For a tag that has no catalogue of its own, another that its speakers can read.
_NEAREST = {"pt": "pt_BR"}
#: Each script of Chinese, and the regions that write it.
_SIMPLE_CHINESE = ("Hans", "CN", "SG")
_TRADITIONAL_CHINESE = ("Hant", "TW", "HK", "MO")
_SCRIPTS = {"Latn": "latin", "Cyrl": "cyrillic"}  # as gettext's folders write them


def languages() -> tuple[str, ...]:
    """Return the codes of the languages that the library itself speaks.

    >>> uno.languages()
    ('en', 'fr', 'eo', 'es', 'de', 'pt_BR', 'zh_Hans')
    """
    return _LANGUAGES


def checked_language(language: object) -> str:
    tag = language.strip() if isinstance(language, str) else ""
    if tag.partition(".")[0].upper() in ("C", "POSIX"):  # a system's name for having no language
        return "en"
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_.@][\w.@-]{1,20})?", tag):
        wanted = "a code such as 'en', 'fr' or 'pt-BR'"
        raise SetupError(f"language must be {wanted}, not {show(language)}.")
    return tag


def checked_folder(locale: object) -> str | None:
    if locale is None:
        return None
    if not isinstance(locale, str | os.PathLike) or not os.path.isdir(locale):
        raise SetupError(f"locale must be a folder of catalogues, not {show(locale)}.")
    return os.path.abspath(locale)


def _folder_names(tag: str) -> list[str]:
    """The folders that may have this language, the most exact first."""
    tag, _, modifier = tag.partition("@")
    language, *rest = re.split("[-_]", tag.partition(".")[0])
    language = language.lower()
    parts = [part.title() if len(part) == 4 else part.upper() for part in rest]
    names = ["_".join([language, *parts]), *(f"{language}_{part}" for part in parts)]
    scripts = [modifier.lower(), *(_SCRIPTS.get(part, "") for part in parts)]
    if language == "zh":
        is_traditional = "Hans" not in parts and not set(_TRADITIONAL_CHINESE).isdisjoint(parts)
        names += [f"zh_{x}" for x in (_TRADITIONAL_CHINESE if is_traditional else _SIMPLE_CHINESE)]
    names += [name.replace("_", "-") for name in names]
    names += [f"{language}@{script}" for script in scripts if script]
    names.append(language)
    if language in _NEAREST:
        names.append(_NEAREST[language])
    return [*dict.fromkeys(names)]


@functools.lru_cache(maxsize=256)
def catalogue(
    language: str, modules: tuple[str, ...], folder: str | None
) -> gettext.NullTranslations:
    """One chain of catalogues, which ends in English. Each module's are in ``locale`` beside it."""
    chain = gettext.NullTranslations()
    for path, data in _files(_folder_names(language), (*modules, "uno_rules"), folder):
        try:
            chain.add_fallback(gettext.GNUTranslations(io.BytesIO(data)))
        except Exception as error:
            is_the_hosts = folder is not None and path.startswith(folder)
            kind = SetupError if is_the_hosts else PluginError
            raise kind(f"The catalogue {path} is unreadable: {error!r}. Recompile it.") from error
    return chain


def _files(
    names: list[str], modules: tuple[str, ...], folder: str | None
) -> Iterator[tuple[str, bytes]]:
    relative = [os.path.join(name, "LC_MESSAGES", f"{_DOMAIN}.mo") for name in names]
    for path in [Path(folder, file) for file in relative] if folder else ():
        if path.is_file():
            yield str(path), path.read_bytes()
        elif path.with_suffix(".po").is_file():
            cure = f"Compile it with: pybabel compile -D {_DOMAIN} -d {folder}"
            raise SetupError(f"{path.with_suffix('.po')} has no compiled .mo file. {cure}")

    # A module's loader reads the files beside it, in a zip and in a frozen program too.
    readers = {}
    for module in map(sys.modules.get, modules):
        if file := getattr(module, "__file__", None):
            read = getattr(getattr(module, "__loader__", None), "get_data", _read_file)
            readers[os.path.join(os.path.dirname(file), "locale")] = read
    for place, read in readers.items():
        for file in relative:
            try:
                data = read(os.path.join(place, file))
            except OSError:
                continue
            yield os.path.join(place, file), data


def _read_file(path: str) -> bytes:
    return Path(path).read_bytes()
