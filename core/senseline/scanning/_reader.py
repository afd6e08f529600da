"""A scan's results, and what people have decided of its leads. Decisions are kept with the corpus."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from senseline.base import InputError, Item, Notice, Record, show, unknown
from senseline.corpus import DatasetInfo, GivenSenses, Inventory, Reading, add_senses, composed
from senseline.export import Export, scan_page
from senseline.scanning._sample import Draw, adopted, dataset_of
from senseline.scanning._steps import progress_of, queue_of
from senseline.scanning._work import Work

DECISIONS = ("accepted", "dismissed")
_OPEN = (None, "accepted")
STATES = ("unread", "reading", "lead", "no_lead", "too_few_lines", "failed")


def _covers(others: list[str] | None, ids: list[str]) -> bool:
    """None is the whole word. A later scan has more of its lines, and may divide them a little otherwise."""
    return others is None or 2 * len(set(ids).intersection(others)) > min(len(ids), len(others))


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
        return next((x["decision"] for x in own if _covers(x["line_ids"], ids)), None)

    def _senses(self, lead: Record, *decisions: str | None) -> list[Item]:
        """Those of which one of these has been decided."""
        senses = (x | {"decision": self._decision(lead.lemma, x["line_ids"])} for x in lead.data["senses"])
        return [sense for sense in senses if sense["decision"] in decisions]

    def leads(self, *, dismissed: bool = False) -> list[Item]:
        """The best first."""
        items = []
        for record in self._records.find("lead"):
            if senses := self._senses(record, *_OPEN, *["dismissed"] * dismissed):
                for sense in senses:
                    del sense["line_ids"]
                figures = {"score": max(x["score"] for x in senses), "n_lines": record.data["n_lines"]}
                items.append({"lemma": record.lemma, **figures, "senses": senses})
        items.sort(key=lambda item: (-item["score"], item["lemma"]))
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
        states = Counter((by_lemma := self._states()).values())
        decided = (self._records.one("lead", x) for x in self._decisions if by_lemma.get(x) == "lead")
        return {
            "n_candidates": len(self._list("candidates")),
            "n_queued": len(queue_of(self.work.spec, self._records)),
            "n_read": states.total() - states["reading"] - states["failed"],
            "n_leads": states["lead"] - sum(not self._senses(lead, *_OPEN) for lead in decided),
        }

    def seconds_left(self) -> float | None:
        return progress_of(self.work.spec, self._records).seconds_left

    def warnings(self) -> Iterator[Notice]:
        return (notice for record in self._records.flagged() for notice in record.warnings)

    def page(self, *, dismissed: bool = False) -> Export:
        spec, name = self.work.spec, self.work.index.contents.name
        leads = self.leads(dismissed=dismissed)
        return scan_page(name, spec["by"], leads, self.unlisted(), self.counts(), list(self.warnings()))

    def lead(self, lemma: object) -> Record:
        if not isinstance(lemma, str) or (lemma := composed(lemma), 0) not in self._records.keys("lead"):
            raise InputError(f"{show(lemma)} is no lead of this scan.", code="unknown_lead", field="lemma")
        return self._records.one("lead", lemma)

    def decide(self, lemma: object, sense: object, decision: object) -> None:
        """Of one sense of a lead, or of all; or of a word with no entry. None takes a decision back."""
        if decision is not None and decision not in DECISIONS:
            raise unknown("decision", decision, DECISIONS, "decision")
        if decision != "accepted" and any(x["lemma"] == lemma for x in self._list("unlisted")):
            word, senses = str(lemma), []
        else:
            word, senses = (record := self.lead(lemma)).lemma, record.data["senses"]
        chosen = [x["line_ids"] for x in senses if sense in (None, x["id"])]
        if sense is not None and not chosen:
            raise unknown("sense", sense, [x["id"] for x in senses], "sense")
        if sense is None and decision != "accepted":
            chosen = [None]  # with other bins or another seed, a scan has other lines
        old = [
            x
            for x in self._decisions.get(word, ())
            if x["by"] != self._question or (sense is not None and x["line_ids"] not in chosen)
        ]
        new = [{"by": self._question, "line_ids": ids, "decision": decision} for ids in chosen]
        self._decisions[word] = old + new
        self.work.keep([Record("decisions", word, data=old + new)])

    def _draw(self, lead: Record) -> Draw:
        return Draw.from_arrays(self._records.one("state", lead.lemma).arrays)

    def digest(self, lead: Record) -> str:
        """Of its lines and its inventory, which later scans of the corpus often have too."""
        draw = self._draw(lead)
        parts = (
            lead.lemma,
            [x.id for x in draw.lines],
            draw.weights.tolist(),
            self._question,
            self.work.entry(lead.lemma),
        )
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    def lines(self, lead: Record) -> Reading:
        return dataset_of(self.work, self._draw(lead))

    def inventory(self, lead: Record, info: DatasetInfo) -> Inventory:
        """For the dataset of its lines."""
        rows = [("", row | {"lemma": lead.lemma}) for row in self.work.entry(lead.lemma)]
        return add_senses(info, GivenSenses(rows))[0] if rows else info.inventory

    def artefacts(self, lead: Record) -> Iterator[Record]:
        return filter(None, (self.work.index.records.get("artefact", key) for key in lead.data["artefacts"]))

    def clusters(self, lead: Record) -> list[Record]:
        """With these, an induction of its lines with `PRESET` proposes the senses that were accepted."""
        found = adopted(lead.lemma, lead.data["clusters"])
        if self.work.spec["against"]:
            accepted = enumerate(self._senses(lead, "accepted"))
            numbers = {id_: number for number, sense in accepted for id_ in sense["line_ids"]}
            labels = np.array([numbers.get(line.id, -1) for line in self._draw(lead).lines])
            found.append(Record("new_senses", lead.lemma, arrays={"labels": labels}))
        return found
