"""The schemas of keys."""

from marshmallow.fields import DateTime, Str

from senseline.base import Option
from senseline_service.http import Body, Shape, nullable, one_of, option_fields, optional

KEY_OPTIONS = (
    Option("name", str, None, "What the key is for.", required=True),
    Option("tagger", str, None, "The id of the one tagger that it serves. Without it, the key is read-only."),
)


class NewKeySchema(Body):
    example = {"name": "dashboard"}

    class Meta(Body.Meta):
        include = option_fields(KEY_OPTIONS)


class KeySchema(Shape):
    id = Str()
    name = Str()
    scope = one_of(["full", "read", "tagger"])
    tagger = nullable(Str())
    created_at = DateTime()
    revoked_at = nullable(DateTime())


class IssuedKeySchema(KeySchema):
    key = Str()
    inception_url = optional(Str())
    label_studio_url = optional(Str())
