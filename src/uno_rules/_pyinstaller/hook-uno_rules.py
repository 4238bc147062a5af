"""PyInstaller's hook. Plugins are imported by name, so it can't find them or their files itself."""

from importlib import metadata, util
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from uno_rules._built_in import BUILT_IN

hiddenimports = [*BUILT_IN.values()]
datas = collect_data_files("uno_rules", includes=["**/*.mo", "**/*.csv", "**/*.json"])

for entry in metadata.entry_points(group="uno_rules"):
    hiddenimports.append(entry.module)
    datas += copy_metadata(entry.dist.name)
    top = util.find_spec(entry.module.partition(".")[0])
    if top and top.submodule_search_locations:
        datas += collect_data_files(top.name)
    elif top and top.origin:  # it is a single module, whose catalogues lie beside it
        folder = Path(top.origin).parent
        for file in folder.glob("locale/*/LC_MESSAGES/uno_rules.mo"):
            datas.append((str(file), str(file.parent.relative_to(folder))))
