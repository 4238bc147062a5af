"""Write the JSON Schema and the TypeScript types from the classes: python tools/describe_saves.py

A test fails if the shipped files differ from what this writes.
"""

import inspect
import json
import re
import types
import typing
from pathlib import Path

import attrs

import uno_rules as uno
from uno_rules._engine.decisions import Decision
from uno_rules._model.limits import MAX_INTEGER
from uno_rules._saves import codec
from uno_rules._saves.format import FORMAT, format_of
from uno_rules.effects import Effect, Memory, Prompt
from uno_rules.hosting import Room

ROOT = Path(__file__).parents[1]
FORMAT_1 = json.loads((ROOT / "tests/fixtures/format_1_keys.json").read_text("utf-8"))
WITH_ROOMS = format_of(Room)
CLASSES = {tag: cls for tag, (cls, _) in WITH_ROOMS.pinned.items()}
#: A field of one of these types holds any of its subclasses, a plugin's too.
FAMILIES = {
    uno.Action: "action",
    uno.Move: "move",
    uno.Event: "event",
    Effect: "effect",
    Decision: "decision",
    Memory: "memory",
}
SCALARS = {str: "string", bool: "boolean", float: "number", type(None): "null"}
TYPE_NAMES = {name: name.title() for name in ("card", "rules", *FAMILIES.values())}
TYPE_NAMES |= {"pluginRecord": "PluginValue", "Event": "BareEvent", "Memory": "BareMemory"}
RARE_RULES = ("corrected_draws", "old_ways", "rounds")
FACE = r"([^\s/,]+ )?[^\s/,]+"


def layout(cls):
    return codec.layout(cls, WITH_ROOMS)


def members(family):
    bases = (Decision, Prompt) if family is Decision else family
    abstract = (uno.Action, uno.Move)
    return [t for t, cls in CLASSES.items() if issubclass(cls, bases) and cls not in abstract]


def plain(text):
    return " ".join(re.sub(r"`+~?", "", text).split())


def summary(cls):
    return plain((cls.__doc__ or "").split("\n\n")[0])


def field_notes(cls):
    """The ``#:`` comments above the fields of a class and of its bases."""
    notes = {}
    for base in reversed(cls.__mro__[:-1]):
        for comment, name in re.findall(r"((?: +#: .*\n)+) +(\w+):", inspect.getsource(base)):
            notes[name] = plain(comment.replace("#:", ""))
    return notes


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def closed(properties, description="", optional=()):
    schema = {"description": description} if description else {}
    return schema | {
        "type": "object",
        "properties": properties,
        "required": [key for key in properties if key not in optional],
        "additionalProperties": False,
    }


def array(items):
    return {"type": "array", "items": items}


def schema_of(annotation):
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Literal:
        return {"enum": [*arguments]}
    if str in arguments and {*map(typing.get_origin, arguments)} == {None, typing.Literal}:
        return schema_of(str)  # the listed words are only the usual ones
    if origin in (typing.Union, types.UnionType):
        return {"anyOf": [*map(schema_of, arguments)]}
    if origin is tuple and arguments[-1] is ...:
        return array(schema_of(arguments[0]))
    if origin is tuple:
        parts = [*map(schema_of, arguments)]
        return {"type": "array", "prefixItems": parts, "items": False, "minItems": len(parts)}
    if annotation in SCALARS:
        return {"type": SCALARS[annotation]}
    names = {int: "integer", uno.Card: "card", uno.Rules: "rules", **FAMILIES}
    return ref(names.get(annotation) or layout(annotation)[0])


def class_schema(tag, cls):
    notes, fields = field_notes(cls), layout(cls)[1]
    properties = {"type": {"const": tag}}
    for key, field in fields.items():
        properties[key] = schema_of(field.annotation)
        if key in notes:
            properties[key] |= {"description": notes[key]}
    newer = fields.keys() - FORMAT_1[tag].split() if tag in FORMAT_1 else ()
    optional = [key for key, field in fields.items() if field.is_optional or key in newer]
    return closed(properties, summary(cls), optional=optional)


def definitions():
    text, flag, integer = {"type": "string"}, {"type": "boolean"}, ref("integer")
    entry = {"name": text, "version": integer, "object": schema_of(str | None)}
    plugin = closed(entry | {"parameters": array(text)}, optional=["parameters"])
    rules = {
        "variant": text,
        "house_rules": array(text),
        "plugins": array(plugin),
        "options": {"type": "object"},
        "hand_size": integer,
        "target_score": integer,
        "single_round": flag,
        "reverse_skips": flag,
        "corrected_draws": flag,
        "old_ways": array(text),
        "rounds": integer,
    }
    card = {"card": text | {"pattern": f"^{FACE}(/{FACE})?$"}}
    found = {
        "integer": {"type": "integer", "minimum": -MAX_INTEGER, "maximum": MAX_INTEGER},
        "card": closed(card, "A card, such as 'red 5', 'wild' or the two-sided 'red 5/pink 3'."),
        "rules": closed(rules, summary(uno.Rules), optional=RARE_RULES),
        "pluginRecord": {
            "description": "A plugin's own value. Its type has a module, and so a dot, in it.",
            "type": "object",
            "properties": {"type": text | {"pattern": r"\."}},
            "required": ["type"],
        },
    }
    for family, name in FAMILIES.items():
        found[name] = {"anyOf": [*map(ref, members(family)), ref("pluginRecord")]}
    return found | {tag: class_schema(tag, cls) for tag, cls in CLASSES.items()}


def json_schema():
    kinds = {kind: FAMILIES.get(cls) or layout(cls)[0] for kind, cls in WITH_ROOMS.kinds.items()}
    envelope = {
        "format": {"enum": [*range(1, FORMAT + 1)]},
        "kind": {"enum": [*kinds]},
        "data": {"type": "object"},
    }
    about = "The keys that format 1 lacks are optional here. Later formats always have them."
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A uno-rules save",
        **closed(envelope, about),
        "allOf": [
            {
                "if": {"properties": {"kind": {"const": kind}}},
                "then": {"properties": {"data": ref(name)}},
            }
            for kind, name in kinds.items()
        ],
    }
    entries = [f"    {json.dumps(name)}: {json.dumps(d)}" for name, d in definitions().items()]
    head = json.dumps(schema, indent=2).removesuffix("\n}")
    return head + ',\n  "$defs": {\n' + ",\n".join(entries) + "\n  }\n}\n"


def type_of(schema):
    """The TypeScript type for a part of the schema."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return "number" if name == "integer" else TYPE_NAMES.get(name, name)
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "anyOf" in schema:
        return " | ".join(dict.fromkeys(map(type_of, schema["anyOf"])))
    if schema["type"] == "array":
        return f"Array<{type_of(schema['items'])}>"
    if schema["type"] != "object":
        return schema["type"]
    fields = [
        f"{key}{'?' * (key not in schema['required'])}: {type_of(part)}"
        for key, part in schema.get("properties", {}).items()
    ]
    return f"{{ {'; '.join(fields)} }}" if fields else "{ [key: string]: unknown }"


def comment(schema, indent=""):
    return [f"{indent}/** {schema['description']} */"] if schema.get("description") else []


def interface(name, schema):
    lines = [*comment(schema), f"export interface {TYPE_NAMES.get(name, name)} {{"]
    has_defaults = name in CLASSES and issubclass(CLASSES[name], uno.Action)
    fields = layout(CLASSES[name])[1] if name in CLASSES else {}
    for key, part in schema["properties"].items():
        is_optional = key in RARE_RULES
        if field := fields.get(key):
            is_optional |= field.is_optional
            is_optional |= has_defaults and field.attribute.default is not attrs.NOTHING
        if name == "View" and key in ("pending", "progress"):
            lines.append(f"  {key}: unknown;")
        else:
            lines += [*comment(part, "  "), f"  {key}{'?' * is_optional}: {type_of(part)};"]
    return [*lines, "}", ""]


def typescript():
    """What a client gets and sends: views, actions and events."""
    found = definitions()
    lines = [
        "// The plain data of uno-rules, as `to_data` gives it and `from_data` takes it.",
        "// This file is generated from the library's classes.",
        "",
        f"/** {found['pluginRecord']['description']} */",
        "export interface PluginValue {",
        "  type: `${string}.${string}`;",
        "  [key: string]: unknown;",
        "}",
        "",
    ]
    for family in ("action", "move", "event", "memory"):
        choices = [f"  | {type_of(part)}" for part in found[family]["anyOf"]]
        lines += [f"export type {TYPE_NAMES[family]} =", *choices[:-1], f"{choices[-1]};", ""]
    tags = ["View", "Forbidden", "Note", "Memory", *members(uno.Action), *members(uno.Event)]
    for name in ("card", "rules", *tags):
        lines += interface(name, found[name])
    return "\n".join(lines)


FILES = {"save.schema.json": json_schema, "uno_rules.d.ts": typescript}

if __name__ == "__main__":
    for name, write in FILES.items():
        (ROOT / "src/uno_rules" / name).write_text(write(), "utf-8")
