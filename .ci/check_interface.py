"""Hold the public interface to every release with griffe: python .ci/check_interface.py

This is `griffe check`, narrowed to the modules that the manual calls public.
"""

import sys
from pathlib import Path

import griffe

RELEASES = sorted((Path(__file__).parents[1] / "tests/fixtures/releases").iterdir())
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

# Parameters whose default is now None, so that the function can tell whether one was given.
# Leaving one out must do what it always did, and a test must say so.
NONE_MEANS_THE_OLD_DEFAULT = {("UnoEnv", "__init__", "single_round")}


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
    if isinstance(breakage, griffe.ParameterRemovedBreakage):
        return breakage.old_value.name != "unknown"  # **unknown only ever raised an error
    if isinstance(breakage, griffe.ParameterChangedDefaultBreakage):
        now = breakage.new_value
        parameter = (breakage.obj.parent.name, breakage.obj.name, now.name)
        return not (now.default == "None" and parameter in NONE_MEANS_THE_OLD_DEFAULT)
    if breakage.obj.name in ("__slots__", "__reduce__"):  # the tests cover pickling
        return False
    # To griffe, how a field is declared is its value.
    return not isinstance(breakage, griffe.AttributeChangedValueBreakage)


def breakages_since(commit: str, new: griffe.Module) -> list[griffe.Breakage]:
    old = griffe.load_git("uno_rules", ref=commit, search_paths=["src"], resolve_aliases=True)
    found = griffe.find_breaking_changes(public_part(old), public_part(new))
    return [breakage for breakage in found if breaks_programs(breakage)]


def main() -> int:
    new = griffe.load("uno_rules", search_paths=["src"], resolve_aliases=True)
    total = 0
    for release in RELEASES:
        breakages = breakages_since((release / "commit.txt").read_text().strip(), new)
        for breakage in breakages:
            print(breakage.explain())
        print(f"{len(breakages)} breaking changes since {release.name}")
        total += len(breakages)
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main())
