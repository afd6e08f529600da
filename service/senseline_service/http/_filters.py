"""The query parameters that choose among lines."""

from collections.abc import Mapping
from typing import Any

from marshmallow import fields

from senseline.base import InputError, show
from senseline.corpus import DatasetInfo, LineFilter, line_filter
from senseline_service.http._parsing import Query, flag, text


class FilterQuery(Query):
    sense = text("Only lines of this sense.")
    labelled = flag(None, "Only lines with a label, or only those with none.")
    search = text("Only lines that have this text, in any letter case.")
    variable = fields.List(
        fields.String(),
        load_default=list,
        metadata={"description": "Only lines with this value, as in country=Belgium. It can be repeated."},
    )


def filter_of(query: Mapping[str, Any], info: DatasetInfo) -> LineFilter:
    variables: dict[str, str] = {}
    for pair in query["variable"]:
        # A name may have = in it too.
        names = [name for name in info.variables if pair.startswith(f"{name}=")]
        name = max(names, key=len, default=pair.partition("=")[0])
        if "=" not in pair or name in variables:
            message = f"Give each variable once, as name=value. {show(pair)} is not so."
            raise InputError(message, field="variable")
        variables[name] = pair[len(name) + 1 :]
    return line_filter(info, query["sense"], query["labelled"], query["search"], variables)
