"""The bases of all schemas, which apispec turns into the OpenAPI document."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, TypeVar, cast

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from marshmallow import EXCLUDE, RAISE, Schema, validate
from marshmallow.fields import Dict, Field, Float, Int, List, Nested, Raw, Str

from senseline.base import Method, Option

F = TypeVar("F", bound=Field[Any])


class Shape(Schema):
    """An object whose fields are required unless they are `optional`. Later versions may add fields."""

    example: ClassVar[Any] = None

    class Meta:
        unknown = EXCLUDE

    def on_bind_field(self, field_name: str, field_obj: Field[Any]) -> None:
        field_obj.required = not field_obj.metadata.get("optional")


class Body(Shape):
    """One that refuses unknown fields."""

    class Meta:
        unknown = RAISE


class AnyOf(Raw):
    """With a `component`, the document has it once, under that name."""

    def __init__(self, *choices: Field[Any], component: str | None = None) -> None:
        super().__init__()
        self.choices, self.component = choices, component


def about(field: F, description: str | None) -> F:
    field.metadata = {**field.metadata, **({"description": description} if description else {})}
    return field


def optional(field: F, description: str | None = None) -> F:
    field.metadata = {**field.metadata, "optional": True}
    return about(field, description)


def nullable(field: F, description: str | None = None) -> F:
    field.allow_none = True
    return about(field, description)


def score(description: str | None = None) -> Float:
    return nullable(Float(), description)


def one_of(choices: Iterable[str]) -> Str:
    return Str(validate=validate.OneOf(list(choices)))


def file(description: str | None = None) -> Str:
    return about(Str(metadata={"format": "binary"}), description)


def mapping(values: Field[Any]) -> Dict:
    return Dict(keys=Str(), values=values)


def record(base: type[Shape] = Shape, /, **fields: Field[Any]) -> Nested:
    """An object with no name of its own."""
    return Nested(base.from_dict(fields))


def records(base: type[Shape] = Shape, /, **fields: Field[Any]) -> List[Any]:
    return List(record(base, **fields))


def page_of(item: type[Schema]) -> type[Schema]:
    return Shape.from_dict({"items": List(Nested(item)), "total": Int()})


def option_fields(options: Iterable[Option], *, axes: bool = False) -> dict[str, Field[Any]]:
    """With `axes`, a list of values may stand for one."""
    fields: dict[str, Field[Any]] = {}
    for option in options:
        field = Raw(metadata=option.schema())
        if axes:
            field = AnyOf(field, List(field, validate=validate.Length(min=1)))
        default = {} if option.default is None else {"default": option.default}
        field.metadata = {
            **field.metadata,
            **default,
            "description": option.help,
            "optional": not option.required,
        }
        fields[option.name] = field
    return fields


def methods_field(component: str, methods: Mapping[str, Method]) -> AnyOf:
    blocks = (
        Nested(
            Body.from_dict({"type": one_of([name]), **option_fields(method.options, axes=True)}),
            metadata={"title": name, "description": method.help},
        )
        for name, method in methods.items()
    )
    return AnyOf(*blocks, component=component)


class Warned(Shape):
    warnings = List(Str())
    warning_codes = about(List(Str()), "One for each warning.")


class NameSchema(Body):
    name = Str(validate=validate.Length(min=1))
    example = {"name": "Birds and machines"}


class SchemaPlugin(MarshmallowPlugin):
    """A class called `JobSchema` becomes the component `Job`. Other schemas are written in place."""

    def __init__(self) -> None:
        super().__init__(schema_name_resolver=self._name)  # type: ignore[arg-type]

    @staticmethod
    def _name(schema: Any) -> str | None:
        name = cast(type, resolve_schema_cls(schema)).__name__
        return name.removesuffix("Schema") if name.endswith("Schema") and name != "GeneratedSchema" else None

    def init_spec(self, spec: Any) -> None:
        super().init_spec(spec)
        assert self.converter is not None
        self.converter.add_attribute_function(_any_of)


def _any_of(converter: Any, field: Field[Any], **_: Any) -> dict[str, Any]:
    if not isinstance(field, AnyOf):
        return {}
    schema, components = (
        {"anyOf": list(map(converter.field2property, field.choices))},
        converter.spec.components,
    )
    if field.component is None:
        return schema
    if field.component not in components.schemas:
        components.schema(field.component, schema)
    return {"$ref": f"#/components/schemas/{field.component}"}
