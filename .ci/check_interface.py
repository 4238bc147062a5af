"""Hold the public interface to the last release with griffe: python .ci/check_interface.py

This is `griffe check`, narrowed to the modules that the manual calls public.
"""

import sys
from fnmatch import fnmatchcase
from pathlib import Path

import griffe

RELEASES = Path(__file__).parents[1] / "tests/fixtures/releases"
PUBLIC_MODULES = {
    "effects",
    "events",
    "hookspecs",
    "testing",
    "bots",
    "simulation",
    "pettingzoo",
    "cli",
    "encoding",
    "batch",
    "hosting",
    "svg",
}

# These are the breaks that the changelog names under "Unreleased", as patterns such as
# "*.Encoding.__init__(version)". A release empties the list.
NAMED_BREAKS: list[str] = []


def public_part(package: griffe.Module) -> griffe.Module:
    """By itself, griffe would take every module without an underscore as public."""
    for name, member in package.members.items():
        if not member.is_alias and member.is_module:
            member.public = name in PUBLIC_MODULES
    return package


def is_missed(base: griffe.Expr, cls: griffe.Class) -> bool:
    """A base may move to another private module, and one that no program could name may go."""
    if base.canonical_name in {kept.name for kept in cls.mro()}:
        return False
    if not base.canonical_path.startswith("uno_rules."):
        return True
    modules = [cls.package, *(cls.package[name] for name in PUBLIC_MODULES)]
    return any(base.canonical_name in (module.exports or ()) for module in modules)


def breaks_programs(breakage: griffe.Breakage) -> bool:
    # A hook may gain arguments, since a plugin takes only those that it names.
    is_hook = breakage.obj.name.startswith("uno_")
    gained = (griffe.ParameterAddedRequiredBreakage, griffe.ParameterMovedBreakage)
    if is_hook and isinstance(breakage, gained):
        return False
    if isinstance(breakage, griffe.ClassRemovedBaseBreakage):
        return any(is_missed(base, breakage.obj) for base in breakage.old_value)
    if breakage.obj.name in ("__slots__", "__reduce__"):  # The tests cover pickling.
        return False
    # To griffe, how a field is declared is its value.
    return not isinstance(breakage, griffe.AttributeChangedValueBreakage)


def is_named(breakage: griffe.Breakage) -> bool:
    name = breakage.obj.path
    if isinstance(breakage.old_value, griffe.Parameter):
        name += f"({breakage.old_value.name})"
    return any(fnmatchcase(name, pattern) for pattern in NAMED_BREAKS)


def main() -> int:
    release = max(RELEASES.iterdir(), key=lambda folder: [*map(int, folder.name.split("."))])
    commit = (release / "commit.txt").read_text().strip()
    old = griffe.load_git("uno_rules", ref=commit, search_paths=["src"], resolve_aliases=True)
    new = griffe.load("uno_rules", search_paths=["src"], resolve_aliases=True)
    found = griffe.find_breaking_changes(public_part(old), public_part(new))
    unnamed = [each for each in found if breaks_programs(each) and not is_named(each)]
    for breakage in unnamed:
        print(breakage.explain())
    print(f"{len(unnamed)} breaking changes since {release.name} that the changelog doesn't name")
    return 1 if unnamed else 0


if __name__ == "__main__":
    sys.exit(main())
