import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# With `-m "not extras"`, as on a Python that Numba has yet to reach, these files aren't even imported.
NEED_EXTRAS = (
    "test_batch",
    "test_pettingzoo",
    "test_vectors",
    "test_web_table",
    "test_stored_web_tables",
    "test_docs",
    "test_chat_services",
    "test_desktop",
)


def pytest_ignore_collect(collection_path, config):
    if "not extras" in config.option.markexpr and collection_path.name.startswith(NEED_EXTRAS):
        return True
    return None


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Install a module as a plugin, for this test only."""

    def install(package, entry_point, module_text):
        folder = tmp_path / package
        (record := folder / f"{package}-1.dist-info").mkdir(parents=True)
        (folder / f"{package}.py").write_text(module_text)
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
        (record / "entry_points.txt").write_text(f"[uno_rules]\n{entry_point} = {package}\n")
        monkeypatch.syspath_prepend(folder)

    return install
