"""Finding gettext catalogues: the host's first, then the plugins', then the library's."""

import functools
import gettext
import os
import re
import sys
import zipfile
import zipimport
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TypeAlias

from .._model.errors import PluginError, SetupError, show

#: A folder of the host's own catalogues.
Folder: TypeAlias = str | os.PathLike[str]

_LANGUAGES = ("en", "fr", "eo", "es", "de", "pt_BR", "zh_Hans")
_TRADITIONAL_CHINESE = ("zh_Hant", "zh_TW", "zh_HK", "zh_MO")
#: The other folders that may hold a language's catalogue, in the order in which they are tried.
_ALIASES = {
    "pt": ("pt", "pt_BR"),
    "sr_Latn": ("sr@latin",),
    "uz_Cyrl": ("uz@cyrillic",),
    **dict.fromkeys(("zh", "zh_Hans"), ("zh_Hans", "zh_CN", "zh_SG")),
    **dict.fromkeys(_TRADITIONAL_CHINESE, _TRADITIONAL_CHINESE),
}


def languages() -> tuple[str, ...]:
    """Return the codes of the languages that the library itself speaks.

    >>> uno.languages()
    ('en', 'fr', 'eo', 'es', 'de', 'pt_BR', 'zh_Hans')
    """
    return _LANGUAGES


def checked_language(language: object) -> str:
    tag = language.strip() if isinstance(language, str) else ""
    if tag.partition(".")[0].upper() in ("C", "POSIX"):  # These mean that no language is set.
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


@functools.lru_cache(maxsize=256)
def catalogue(
    language: str, modules: tuple[str, ...], folder: str | None
) -> gettext.NullTranslations:
    """Chain the catalogues in the host's folder, beside these modules, and in the library."""
    hosts = [Path(folder)] if folder else []
    packaged = [home / "locale" for name in (*modules, "uno_rules") if (home := _home_of(name))]
    chain = gettext.NullTranslations()
    for place in {str(place): place for place in (*hosts, *packaged)}.values():
        for name in _folder_names(language):
            path = place / name / "LC_MESSAGES" / "uno_rules.mo"
            if path.is_file():
                chain.add_fallback(_read(path, SetupError if place in hosts else PluginError))
            elif place in hosts and (source := Path(str(path)).with_suffix(".po")).is_file():
                cure = f"Compile it with: pybabel compile -D uno_rules -d {folder}"
                raise SetupError(f"{source} has no compiled .mo file. {cure}")
    return chain


def _folder_names(tag: str) -> list[str]:
    """List the folders that may hold this language, with the most exact one first."""
    tag, at, modifier = tag.lower().partition("@")
    language, *rest = re.split("[-_]", tag.partition(".")[0])
    parts = [part.title() if len(part) == 4 else part.upper() for part in rest]
    exact = ["_".join([language, *parts]), *(f"{language}_{part}" for part in parts)]
    aliases = next((_ALIASES[name] for name in (*exact, language) if name in _ALIASES), ())
    hyphenated = [name.replace("_", "-") for name in exact]
    return [*dict.fromkeys([*exact, *hyphenated, *aliases, language + at + modifier, language])]


def _home_of(name: str) -> Traversable | None:
    """Find the folder that a module is in, which may be inside a zip or a frozen program."""
    module = sys.modules.get(name)
    if module is None or not (file := getattr(module, "__file__", None)):
        return None
    if getattr(sys.modules.get(module.__package__ or ""), "__file__", None):
        return resources.files(str(module.__package__))
    # In Python 3.11, importlib.resources can't find the files beside a single module.
    if isinstance(loader := module.__loader__, zipimport.zipimporter):
        return zipfile.Path(loader.archive, loader.prefix.replace(os.sep, "/"))
    return Path(file).parent


def _read(path: Traversable, failure: type[Exception]) -> gettext.GNUTranslations:
    try:
        with path.open("rb") as file:
            return gettext.GNUTranslations(file)
    except Exception as error:
        raise failure(f"The catalogue {path} is unreadable: {error!r}. Recompile it.") from error
