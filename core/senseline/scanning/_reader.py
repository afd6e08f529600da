"""A scan's results, and what people have decided of its leads. Decisions are kept with the corpus."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from senseline.base import InputError, Item, Notice, Record, show, unknown
from senseline.corpus import GivenSenses, Reading, composed, lower, parse_senses
from senseline.export import Export, scan_page
from senseline.scanning._sample import Draw, adopted, dataset_of
from senseline.scanning._steps import queue_of
from senseline.scanning._work import Work

DECISIONS = ("accepted", "dismissed")
STATES = ("unread", "reading", "lead", "no_lead", "too_few_lines", "failed")


def _same(ids: list[str], others: list[str]) -> bool:
    """A later scan has more lines of a word, and may divide them a little otherwise."""
    return 2 * len(set(ids).intersection(others)) > min(len(ids), len(others))


class ScanReader:
    def __init__(self, work: Work) -> None:
        self.work, self._records, self._question = work, work.records, work.spec["by"] or ""

    def _list(self, name: str) -> list[Item]:
        return [item for record in self._records.find(name) for item in record.data]

    @cached_property
    def _decisions(self) -> dict[str, list[Item]]:
        return {record.lemma: record.data for record in self.work.index.records.find("decisions")}

    def _decision(self, lemma: str, ids: list[str]) -> str | None:
        own = (x for x in reversed(self._decisions.get(lemma, ())) if x["by"] == self._question)
        return next((x["decision"] for x in own if ids == x["line_ids"] or _same(ids, x["line_ids"])), None)

    def leads(self, *, dismissed: bool = False) -> list[Item]:
        """The best first."""
        items = []
        for record in self._records.find("lead"):
            senses = [dict(sense) for sense in record.data["senses"]]
            for sense in senses:
                sense["decision"] = self._decision(record.lemma, sense.pop("line_ids"))
            if senses := [x for x in senses if dismissed or x["decision"] != "dismissed"]:
                figures = {"score": max(x["score"] for x in senses), "n_lines": record.data["n_lines"]}
                items.append({"lemma": record.lemma, **figures, "senses": senses})
        items.sort(key=lambda item: -item["score"])
        return [{"rank": rank, **item} for rank, item in enumerate(items, 1)]

    def _states(self) -> dict[str, str]:
        return {x.lemma: "failed" if x.error else x.data["state"] for x in self._records.find("state")}

    def candidates(self) -> list[Item]:
        states, blank = self._states(), {"z": None, "score": None}
        return [blank | x | {"state": states.get(x["lemma"], "unread")} for x in self._list("candidates")]

    def unlisted(self) -> list[Item]:
        """The words with no entry, the commonest first."""
        return [x for x in self._list("unlisted") if self._decision(x["lemma"], []) != "dismissed"]

    def counts(self) -> Item:
        states = Counter(self._states().values())
        return {
            "n_candidates": len(self._list("candidates")),
            "n_queued": len(queue_of(self.work.spec, self._records)),
            "n_read": states.total() - states["reading"] - states["failed"],
            "n_leads": states["lead"],
        }

    def warnings(self) -> Iterator[Notice]:
        return (notice for record in self._records.flagged() for notice in record.warnings)

    def page(self) -> Export:
        spec, name = self.work.spec, self.work.index.contents.name
        return scan_page(
            name, spec["by"], self.leads(), self.unlisted(), self.counts(), list(self.warnings())
        )

    def lead(self, lemma: object) -> Record:
        if not isinstance(lemma, str) or (lemma := composed(lemma), 0) not in self._records.keys("lead"):
            raise InputError(f"{show(lemma)} is no lead of this scan.", code="unknown_lead", field="lemma")
        return self._records.one("lead", lemma)

    def decide(self, lemma: object, sense: object, decision: object) -> None:
        """Of one sense of a lead, or of all; or of a word with no entry. None takes a decision back."""
        if decision is not None and decision not in DECISIONS:
            raise unknown("decision", decision, DECISIONS, "decision")
        if any(x["lemma"] == lemma for x in self._list("unlisted")):
            word, chosen = str(lemma), [list[str]()]
        else:
            word, senses = (record := self.lead(lemma)).lemma, record.data["senses"]
            if not (chosen := [x["line_ids"] for x in senses if sense in (None, x["id"])]):
                raise unknown("sense", sense, [x["id"] for x in senses], "sense")
        new = [{"by": self._question, "line_ids": ids, "decision": decision} for ids in chosen]
        old = [
            x
            for x in self._decisions.pop(word, ())
            if x["by"] != self._question or x["line_ids"] not in chosen
        ]
        self._decisions[word] = old + new
        self.work.keep([Record("decisions", word, data=old + new)])

    def lines(self, lead: Record) -> Reading:
        return dataset_of(self.work, Draw.from_arrays(self._records.one("state", lead.lemma).arrays))

    def adopted(self, lead: Record) -> list[Record]:
        """With these, an induction of its lines with `PRESET` proposes the senses that the lead shows."""
        return [adopted(lead.lemma, lead.data["clusters"])] if lead.data["clusters"] else []

    def artefacts(self, lead: Record) -> Iterator[Record]:
        return filter(None, (self.work.index.records.get("artefact", key) for key in lead.data["artefacts"]))

    def own_senses(self, lead: Record) -> GivenSenses | None:
        """The word's entry in the user's dictionary."""
        rows = (self.work.dictionary or {}).get(lower(lead.lemma, self.work.index.contents.language))
        return parse_senses([row | {"lemma": lead.lemma} for row in rows]) if rows else None
