"""The documents of INCEpTION's external recommender protocol. A tagger's job reads those to learn from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from senseline.base import InputError, Item, from_xml_name, member, parse_xml, show, xml_name
from senseline.corpus import Occurrence, parse_sense, parse_text
from senseline.tagging import MAX_TARGETS, Lexicon, check_target_count, line_at

_SENTENCE = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence"
_STRINGS = "uima.cas.StringArray"
_PREDICTED = "inception_internal_predicted"
_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")


def _unreadable(field: str, error: Exception) -> InputError:
    return InputError(f"{field} cannot be read: {show(str(error), 200)}.", code="invalid_xml", field=field)


class Layer:
    """The type system of a request, and the layer and feature that hold senses."""

    def __init__(self, body: Any) -> None:
        import cassis  # slow to import

        metadata, xml = member(body, "metadata", dict), member(body, "typeSystem", str)
        self.name, self.feature = member(metadata, "layer", str), member(metadata, "feature", str)
        self.by_sentence = str(metadata.get("anchoringMode")).lower() == "sentences"
        self.project = parse_text(metadata.get("projectId"), "projectId")
        # cassis compiles a class for each type, with the features' names in its source.
        for element in parse_xml(xml, "typeSystem").iterfind(".//{*}featureDescription/{*}name"):
            if len(element) or not (element.text or "").strip().isidentifier():
                raise InputError(f"{show(element.text)} is no name for a feature.", field="typeSystem")
        try:
            self.types = cassis.load_typesystem(_DECLARATION.sub("", xml))
            self.type = self.types.get_type(self.name)
            self.features = {feature.name for feature in self.type.all_features}
        except Exception as error:
            raise _unreadable("typeSystem", error) from None
        if missing := {"begin", self.feature} - self.features:
            raise InputError(
                f"The layer has no feature {show(min(missing))}. Choose a span layer.", field="metadata"
            )
        kind = self.type.get_feature(self.feature).rangeType
        self._is_list = kind.name == _STRINGS
        if not self._is_list and not self.types.is_instance_of(kind, "uima.cas.String"):
            raise InputError(
                f"The feature {show(self.feature)} holds no text. Choose a string feature.", field="metadata"
            )

    def value_of(self, sense: str) -> Any:
        return self.types.get_type(_STRINGS)(elements=[sense]) if self._is_list else sense

    def sense_of(self, annotation: Any) -> str | None:
        """The first, if the feature is multi-valued."""
        value = annotation.get(self.feature)
        if self._is_list:
            value = next(iter(getattr(value, "elements", value) or ()), None)
        sense = parse_sense(value, "xmi")
        return sense and from_xml_name(sense)


class Document:
    def __init__(self, layer: Layer, document: Any, lexicon: Lexicon) -> None:
        import cassis

        xmi = member(document, "xmi", str)
        parse_xml(xmi, "xmi")
        try:
            self._cas = cassis.load_cas_from_xmi(_DECLARATION.sub("", xmi), layer.types)
        except Exception as error:
            raise _unreadable("xmi", error) from None
        self._layer, self._text = layer, self._cas.sofa_string or ""
        self._targets = lexicon.find(self._text)
        names = (parse_text(document.get(key), key) for key in ("documentId", "userId"))
        self.number, self.user = names
        self._asked: list[tuple[str, int, int]] = []

    def lines(self) -> list[Occurrence]:
        self._asked = list(islice(self._targets, MAX_TARGETS + 1))
        check_target_count(len(self._asked))
        return [line_at(self._text, start, end, lemma) for lemma, start, end in self._asked]

    def with_predictions(self, items: Sequence[Item | None]) -> str:
        """As XMI. `items` answer `lines()`."""
        layer = self._layer
        anchors = (
            self._cas.select(_SENTENCE) if layer.by_sentence and layer.types.contains_type(_SENTENCE) else ()
        )
        sentences = sorted((sentence.begin, sentence.end) for sentence in anchors)
        for (lemma, start, end), item in zip(self._asked, items, strict=True):
            if item and item["sense"]:
                if place := bisect_right(sentences, (start, len(self._text))):
                    start, end = sentences[place - 1]
                values = {
                    layer.feature: layer.value_of(xml_name(item["sense"])),
                    _PREDICTED: True,
                    f"{layer.feature}_score": item["confidence"],
                    f"{layer.feature}_score_explanation": f"A sense of {xml_name(lemma)}, by Senseline",
                }
                self._cas.add(
                    layer.type(
                        begin=start, end=end, **{k: v for k, v in values.items() if k in layer.features}
                    )
                )
        return str(self._cas.to_xmi())

    def examples(self) -> Iterator[Occurrence | None]:
        """For each of people's annotations, its line; or None unless it covers exactly one target."""
        targets = list(self._targets)
        starts, ends = [start for _, start, _ in targets], [end for _, _, end in targets]
        for annotation in self._cas.select(self._layer.name):
            sense = self._layer.sense_of(annotation)
            if sense and not getattr(annotation, _PREDICTED, False):
                covered = targets[bisect_right(ends, annotation.begin) : bisect_left(starts, annotation.end)]
                yield (
                    line_at(self._text, *covered[0][1:], covered[0][0], sense) if len(covered) == 1 else None
                )
