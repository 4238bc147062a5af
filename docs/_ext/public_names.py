"""Document classes under their public names, although they are defined in private modules."""

import inspect

import attrs
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.nodes import make_refnode

import uno_rules
from uno_rules import effects, events
from uno_rules._model import errors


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


def is_public(kind):
    return any(kind.__name__ in module.__all__ for module in (uno_rules, effects, events))


def analyzed(module):
    analyzer = ModuleAnalyzer.for_module(module)
    analyzer.analyze()
    return analyzer


def attribute(name, annotation, text):
    return ["", f".. attribute:: {name}", f"   :type: {annotation}", "", *(f"   {line}" for line in text)]


def add_fields(app, what, name, obj, options, lines):
    """List the fields that autodoc leaves out: those of private bases, and those that the class's text explains."""
    if what != "class" or not attrs.has(obj) or obj is effects.Table:  # its fields are properties
        return
    listed = set()
    for base in obj.__mro__[:-1]:
        if not base.__module__.startswith("uno_rules.") or (base is not obj and is_public(base)):
            continue
        analyzer = analyzed(base.__module__)
        for field, annotation in analyzer.annotations.items():
            owner, field_name = field
            text = analyzer.attr_docs.get(field, [])
            is_field = field_name in (*attrs.fields_dict(obj), *getattr(base, "__slots__", ()))
            if owner != base.__name__ or field_name[0] == "_" or field_name in listed or not is_field:
                continue
            listed.add(field_name)
            if base is not obj or not text:
                lines += attribute(field_name, annotation, text)


def add_fields_of_errors(app, what, name, obj, options, lines):
    """Autodoc looks for these in the package, which the errors name as their module."""
    if what == "exception" and obj.__module__ == "uno_rules":
        analyzer = analyzed(errors.__name__)
        for (owner, field), text in analyzer.attr_docs.items():
            if owner == obj.__name__:
                lines += attribute(field, analyzer.annotations[owner, field], text)


def source_of_shared_methods(app, module):
    """Link the methods of states and views to the private bases that define them."""
    if module != uno_rules.State.__module__:
        return None
    analyzer = analyzed(module)
    analyzer.find_tags()
    tags = dict(analyzer.tags)
    for kind in (uno_rules.State, uno_rules.View):
        for name, method in inspect.getmembers(kind, inspect.isfunction):
            if method.__qualname__ in analyzer.tags:
                tags[f"{kind.__name__}.{name}"] = tags[method.__qualname__]
    return analyzer.code, tags


def source_of_errors(app, module, name):
    """The errors name the package as their module, which would hide their source from viewcode."""
    return errors.__name__ if module == "uno_rules" and name in vars(errors) and name.endswith("Error") else None


def setup(app):
    app.connect("autodoc-process-docstring", add_fields)
    app.connect("autodoc-process-docstring", add_fields_of_errors)
    app.connect("viewcode-find-source", source_of_shared_methods)
    app.connect("missing-reference", resolve, priority=100)
    app.connect("autodoc-process-signature", drop_constructor)
    app.connect("viewcode-follow-imported", source_of_errors)
    return {"parallel_read_safe": True}
