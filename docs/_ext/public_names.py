"""Document classes under their public names, although they are defined in private modules."""

from sphinx.pycode import ModuleAnalyzer
from sphinx.util.nodes import make_refnode


def resolve(app, env, node, content):
    if node.get("refdomain") != "py":
        return None
    parts = node["reftarget"].split(".")
    if parts[0] == "uno_rules":
        parts = parts[-1:]
    suffix = "." + ".".join(parts)
    objects = env.domains["py"].objects
    found = sorted((name for name in objects if name.endswith(suffix) and not objects[name].aliased), key=len)
    if not found:
        return None
    entry = objects[found[0]]
    return make_refnode(
        app.builder,
        node.get("refdoc", env.docname),
        entry.docname,
        entry.node_id,
        content,
        found[0],
    )


def drop_constructor(app, what, name, obj, options, signature, returns):
    """Users never construct these, and their fields include private ones."""
    if what == "class" and name.rpartition(".")[2] in (
        "State",
        "View",
        "Rules",
        "Table",
        "Record",
        "Look",
        "Level",
        "Member",
        "MenuEntry",
        "MenuChoice",
    ):
        return "", None
    return None


def add_shared_fields(app, what, name, obj, options, lines):
    """Autodoc leaves out the slots that come from private bases, so list them here."""
    if what != "class" or name not in ("uno_rules.State", "uno_rules.View", "uno_rules.Card", "uno_rules.hosting.Room"):
        return
    for base in obj.__mro__[1:-1]:
        analyzer = ModuleAnalyzer.for_module(base.__module__)
        analyzer.analyze()
        for (owner, field), text in analyzer.attr_docs.items():
            if owner == base.__name__ and not field.startswith("_"):
                annotation = base.__annotations__[field]
                lines += ["", f".. attribute:: {field}", f"   :type: {annotation}", ""]
                lines += [f"   {line}" for line in text]


def setup(app):
    app.connect("autodoc-process-docstring", add_shared_fields)
    app.connect("missing-reference", resolve, priority=100)
    app.connect("autodoc-process-signature", drop_constructor)
    return {"parallel_read_safe": True}
