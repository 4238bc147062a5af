"""The directive {hooks}, whose table comes from the hooks' specifications."""

import inspect

from sphinx.util.docutils import SphinxDirective

from uno_rules import hookspecs


class Hooks(SphinxDirective):
    def run(self):
        rows = ["| Hook | What it is for |", "|---|---|"]
        for name, spec in sorted(hookspecs.SPECS.items()):
            summary = " ".join(inspect.getdoc(spec).partition("\n\n")[0].split())
            rows.append(f"| {{func}}`~uno_rules.hookspecs.{name}` | {summary} |")
        return self.parse_text_to_nodes("\n".join(rows))


def setup(app):
    app.add_directive("hooks", Hooks)
    return {"parallel_read_safe": True}
