"""PyInstaller's hook. Plugins are imported by name, so it can't find them or their files itself."""

import contextlib
from importlib import util
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from uno_rules._built_in import RESERVED, YIELDING
from uno_rules._rules.entry_points import declared, module_of

hiddenimports = [*RESERVED.values(), *YIELDING.values()]
datas = collect_data_files("uno_rules", includes=["**/*.mo", "**/*.csv", "**/*.json"])

for distribution, entries in declared().items():
    modules = [module_of(place) for _, place in entries if not place.startswith("uno_rules.")]
    for module in modules:
        with contextlib.suppress(Exception):  # a damaged plugin harms only the games that name it
            datas += copy_metadata(distribution)
            top = util.find_spec(module.partition(".")[0])
            if top and top.submodule_search_locations:
                datas += collect_data_files(top.name)
            elif top and top.origin:  # a single module, whose catalogues lie beside it
                folder = Path(top.origin).parent
                for file in folder.glob("locale/*/LC_MESSAGES/uno_rules.mo"):
                    datas.append((str(file), str(file.parent.relative_to(folder))))
            hiddenimports.append(module)
