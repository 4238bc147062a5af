"""Letting a value be a field of a pydantic model, which finds these two methods by name."""

from __future__ import annotations

from typing import Any


class ModelField:
    # The saves do the work. They are built on the values, so they can only be imported here.
    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> dict[str, Any]:
        from .._saves.models import core_schema

        return core_schema(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: Any) -> dict[str, Any]:
        from .._saves.models import json_schema

        return json_schema(cls, is_input=handler.mode == "validation")
