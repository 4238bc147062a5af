"""Resolve `Card`, or a private path such as uno_rules._values.cards.Card, to the documented public name."""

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
    return make_refnode(app.builder, node.get("refdoc", env.docname), entry.docname, entry.node_id, content, found[0])


def drop_constructor(app, what, name, obj, options, signature, returns):
    """Users never construct these, and their fields include private ones."""
    if what == "class" and name.rpartition(".")[2] in ("State", "View", "Rules", "Table", "Record"):
        return "", None
    return None


def setup(app):
    app.connect("missing-reference", resolve, priority=100)
    app.connect("autodoc-process-signature", drop_constructor)
    return {"parallel_read_safe": True}
