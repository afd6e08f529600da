"""The schemas of the service's own routes."""

from marshmallow.fields import Bool, Dict, Int, Raw, Str

from senseline.catalogue import CATALOGUE, OPTION_SETS
from senseline_service.http import Shape, nullable, optional, records


class HealthSchema(Shape):
    status = Str()
    version = Str()
    workers = optional(Int())


class _Option(Shape):
    name = Str()
    help = Str()
    default = nullable(Raw())
    required = Bool()
    schema = Dict()


MethodsSchema = Shape.from_dict(
    {kind: records(name=Str(), help=Str(), options=records(_Option)) for kind in CATALOGUE}
    | {name: records(_Option) for name in OPTION_SETS},
    name="MethodsSchema",
)
