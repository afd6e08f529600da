"""The works that a methods paragraph may cite."""

from dataclasses import dataclass, field

_PROTECTED = ("title", "booktitle")  # styles would change the case of names in them


@dataclass(frozen=True)
class Reference:
    key: str
    kind: str
    authors: tuple[str, ...]  # each as "Family, Given"
    title: str
    year: int | None
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def citation(self) -> str:
        names = [author.partition(",")[0] for author in self.authors]
        return f"{' and '.join(names) if len(names) < 3 else names[0] + ' et al.'} {self.year or 'n.d.'}"

    @property
    def bibtex(self) -> str:
        authors = " and ".join(x if "," in x else f"{{{x}}}" for x in self.authors)
        fields = {"author": authors, "title": self.title, **self.fields, "year": self.year}
        lines = (f"  {k} = {{{f'{{{v}}}' if k in _PROTECTED else v}}},\n" for k, v in fields.items() if v)
        return f"@{self.kind}{{{self.key},\n{''.join(lines)}}}\n"


def _article(
    key: str, authors: str, title: str, year: int, journal: str, volume: int, pages: str
) -> Reference:
    fields = {"journal": journal, "volume": str(volume), "pages": pages}
    return Reference(key, "article", tuple(authors.split("; ")), title, year, fields)


def _paper(key: str, authors: str, title: str, year: int, booktitle: str, **more: str) -> Reference:
    fields = {"booktitle": booktitle, **more}
    return Reference(key, "inproceedings", tuple(authors.split("; ")), title, year, fields)


def senseline_reference(version: str) -> Reference:
    return Reference(
        "senseline",
        "misc",
        ("The Senseline authors",),
        "Senseline",
        None,
        {"note": f"Software, version {version}"},
    )


BRODA_MAZUR = _paper(
    "broda2010",
    "Broda, Bartosz; Mazur, Wojciech",
    "Evaluation of Clustering Algorithms for Polish Word Sense Disambiguation",
    2010,
    "Proceedings of the International Multiconference on Computer Science and Information Technology",
    pages="25--32",
    doi="10.1109/IMCSIT.2010.5679861",
)
LEUVEN = Reference(
    "wielfaert",
    "misc",
    ("Wielfaert, Thomas", "Heylen, Kris", "Kozakoszczak, Jakub", "Soshinskiy, Leonid", "Speelman, Dirk"),
    "Evaluating cluster quality in Semantic Vector Space",
    None,
    {"note": "University of Leuven"},
)
ARI = _article(
    "hubert1985",
    "Hubert, Lawrence; Arabie, Phipps",
    "Comparing partitions",
    1985,
    "Journal of Classification",
    2,
    "193--218",
)
_CRITERIA = _article(
    "zhao2004",
    "Zhao, Ying; Karypis, George",
    "Empirical and theoretical comparisons of selected criterion functions for document clustering",
    2004,
    "Machine Learning",
    55,
    "311--331",
)

# By the name of a model or an algorithm.
OF_METHODS = {
    "second_order": _article(
        "schutze1998",
        "Schütze, Hinrich",
        "Automatic word sense discrimination",
        1998,
        "Computational Linguistics",
        24,
        "97--123",
    ),
    "same_sense": _paper(
        "reimers2020",
        "Reimers, Nils; Gurevych, Iryna",
        "Making monolingual sentence embeddings multilingual using knowledge distillation",
        2020,
        "Proceedings of the 2020 Conference on Empirical Methods in Natural Language Processing",
    ),
    "same_sense_large": _paper(
        "conneau2020",
        "Conneau, Alexis; Khandelwal, Kartikay; Goyal, Naman; Chaudhary, Vishrav; Wenzek, Guillaume; "
        "Guzmán, Francisco; Grave, Edouard; Ott, Myle; Zettlemoyer, Luke; Stoyanov, Veselin",
        "Unsupervised cross-lingual representation learning at scale",
        2020,
        "Proceedings of the 58th Annual Meeting of the Association for Computational Linguistics",
    ),
    "substitutes": _paper(
        "amrami2018",
        "Amrami, Asaf; Goldberg, Yoav",
        "Word sense induction with neural biLM and symmetric patterns",
        2018,
        "Proceedings of the 2018 Conference on Empirical Methods in Natural Language Processing",
    ),
    "agglo": _article(
        "zhao2005",
        "Zhao, Ying; Karypis, George; Fayyad, Usama",
        "Hierarchical clustering algorithms for document datasets",
        2005,
        "Data Mining and Knowledge Discovery",
        10,
        "141--168",
    ),
    **dict.fromkeys(("rbr", "rb", "direct"), _CRITERIA),
    "graph": Reference(
        "karypis2002",
        "techreport",
        ("Karypis, George",),
        "CLUTO: a clustering toolkit",
        2002,
        {"institution": "University of Minnesota"},
    ),
    "kmedoids": Reference(
        "kaufman1990",
        "book",
        ("Kaufman, Leonard", "Rousseeuw, Peter J."),
        "Finding Groups in Data: An Introduction to Cluster Analysis",
        1990,
        {"publisher": "Wiley"},
    ),
    "ghsom": _article(
        "rauber2002",
        "Rauber, Andreas; Merkl, Dieter; Dittenbach, Michael",
        "The growing hierarchical self-organizing map: exploratory analysis of high-dimensional data",
        2002,
        "IEEE Transactions on Neural Networks",
        13,
        "1331--1341",
    ),
    "cbc": _paper(
        "pantel2002",
        "Pantel, Patrick; Lin, Dekang",
        "Discovering word senses from text",
        2002,
        "Proceedings of the Eighth ACM SIGKDD International Conference on Knowledge Discovery and "
        "Data Mining",
    ),
    "hdbscan": _paper(
        "campello2013",
        "Campello, Ricardo J. G. B.; Moulavi, Davoud; Sander, Jörg",
        "Density-based clustering based on hierarchical density estimates",
        2013,
        "Advances in Knowledge Discovery and Data Mining",
    ),
}
