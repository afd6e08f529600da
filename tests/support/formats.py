"""The same two model-written lines in the layout of each tool."""

import gzip
import io
import json
import zipfile

import xlsxwriter

LINES = [
    ("The grey", "crane", "nests near a crane", "bird"),
    ("Two żółte", "cranes", "lift 😀 steel", "machine"),
]
TEXTS = [f"{left} {target} {right}" for left, target, right, _ in LINES]
SPANS = [(len(left) + 1, len(left) + 1 + len(target), sense) for left, target, _, sense in LINES]


def each(template):
    rows = enumerate(zip(LINES, TEXTS, SPANS, strict=True), 1)
    return "".join(
        template.format(
            n=n, left=left, target=target, right=right, sense=sense, text=text, start=start, end=end
        )
        for n, ((left, target, right, sense), text, (start, end, _)) in rows
    )


def tokens(template, opening, closing):
    out = ""
    for n, (text, (left, _, _, sense)) in enumerate(zip(TEXTS, LINES, strict=True), 1):
        out += opening.format(text=text)
        for i, word in enumerate(text.split(), 1):
            start, end = (
                len(" ".join([*text.split()[:j], ""]).encode("utf-16-le")) // 2 + 100 * n for j in (i - 1, i)
            )
            label, lemma = (
                sense if i == len(left.split()) + 1 else "_",
                word.lower().replace("cranes", "crane"),
            )
            prop = f'<prop key="sense:wsd_crane">{label}</prop>' * (label != "_")
            out += template.format(
                n=n, i=i, word=word, lemma=lemma, label=label, prop=prop, start=start, end=end - 1
            )
        out += closing
    return out


def json_lines(make):
    return "".join(json.dumps(make(text, *span)) + "\n" for text, span in zip(TEXTS, SPANS, strict=True))


def task(data, *annotations):
    return {
        "data": data,
        "annotations": [
            {"completed_by": who, "result": [{"from_name": "label", "value": value}]}
            for who, value in annotations
        ],
    }


def workbook(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


def zipped(**members):
    return zip_of({name.replace("_", "."): content for name, content in members.items()})


def zip_of(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def fields(dataset):
    return [(line.left, line.target, line.right, line.sense) for line in dataset.occurrences]


def codes(dataset):
    return {warning.code for warning in dataset.info.warnings}


def open_document_sheet(rows):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    sheet = f'<office:spreadsheet><table:table table:name="one">{body}</table:table></office:spreadsheet>'
    content = (
        f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(mimetype=kind, content_xml=content, **{"META-INF/manifest_xml": "<manifest/>"})


_TABLE = "left,target,right,sense\n" + each("{left},{target},{right},{sense}\n")
_PAIRS = list(zip(TEXTS, SPANS, strict=True))

LABELLED = {
    "csv": _TABLE,
    "tsv": _TABLE.replace(",", "\t"),
    "KonText": '"corpus: x\nquery: crane"\n"";"doc.id"\n'
    + each('"{n}";"{sense}";"d{n}";"{left}";"{target}";"{right}"\n'),
    "RUSSE": "context_id\tword\tgold_sense_id\tpositions\tcontext\n"
    + each("{n}\tcrane\t{sense}\t{start}-{end},90-95\t{text}\n"),
    "start and end": "text,start,end,label\n" + each("{text},{start},{end},{sense}\n"),
    "marks": "sense;example\n" + each("{sense};{left} <b>{target}</b> {right}\n"),
    "unmarked": "lemma,sentence,sense\n" + each("crane,{text},{sense}\n"),
    "xlsx": workbook(
        notes=[["About these lines"]], data=[["Cranes"], [], ["left", "KWIC", "right", "sense"], *LINES]
    ),
    "ods": open_document_sheet([["left", "target", "right", "sense"], *LINES]),
    "concordance-xml": "<concordance>"
    + each(
        '<line label="{sense}"><left>{left}</left><kwic>{target} /NN/crane</kwic>'
        "<right>{right}</right></line>\n"
    )
    + "</concordance>",
    "senseval": '<lexelt item="crane">'
    + each(
        '<instance id="{n}"><answer senseid="P"/><answer senseid="{sense}"/>\n'
        "<context>{left} <head>{target}</head> {right}</context></instance>"
    )
    + "</lexelt>",
    "labelstudio": json.dumps(
        [
            task({"text": t}, (1, {"start": a, "end": b, "text": t[a:b], "labels": [s]}))
            for t, (a, b, s) in _PAIRS
        ]
    ),
    "choices": json.dumps(
        [task({"text": t, "start": a, "end": b}, ({"id": 1}, {"choices": [s]})) for t, (a, b, s) in _PAIRS]
    ),
    "doccano": json_lines(lambda text, *span: {"text": text, "label": [span]}),
    "entities": json_lines(
        lambda text, a, b, s: {"text": text, "entities": [{"start_offset": a, "end_offset": b, "label": s}]}
    ),
    "prodigy": json_lines(
        lambda text, a, b, s: {
            "text": text,
            "answer": "accept",
            "spans": [{"start": a, "end": b, "label": s}],
        }
    ),
    "json": json_lines(
        lambda text, a, b, s: {"lemma": "crane", "text": text, "start": a, "end": b, "sense": s}
    ),
    "webanno": "#FORMAT=WebAnno TSV 3.3\n#T_SP=custom.Sense|value\n\n"
    + tokens("{n}-{i}\t{start}-{end}\t{word}\t{label}\t\n", "\n#Text={text}\n", ""),
    "conllu": tokens(
        "{i}\t{word}\t{lemma}\tX\t_\t_\t0\troot\t_\tSense={label}\n", "# text = {text}\n", "\n"
    ).replace("Sense=_", "_"),
    "ccl": "<chunkList>"
    + tokens(
        "<tok><orth>{word}</orth><lex><base>{lemma}</base></lex>{prop}</tok>\n", "<sentence>", "</sentence>"
    )
    + "</chunkList>",
    "zip": zipped(
        a_csv="\n".join(_TABLE.splitlines()[:2]), b_csv="\n".join(_TABLE.splitlines()[::2]), README="Hello"
    ),
    "kontext-jsonl": "".join(
        json.dumps(
            {
                "ref": {"doc.id": "d"},
                "linegroup": s,
                "left_context": a,
                "kwic": f"{b}/crane",
                "right_context": c,
            }
        )
        + "\n"
        for a, b, c, s in LINES
    ),
    "semcor": "<contextfile concordance=brown>\n<context filename=a1>\n"
    + tokens(
        "<wf cmd=done pos=X lemma={lemma} lexsn={label}>{word}</wf>\n", "<s snum=1>\n", "</s>\n"
    ).replace(" lexsn=_", ""),
    "JSON-MIN": json.dumps(
        [
            {
                "text": t,
                "id": n,
                "tag": [{"start": a, "end": b, "labels": [s]}],
                "annotator": 1,
                "annotation_id": n,
            }
            for n, (t, (a, b, s)) in enumerate(_PAIRS)
        ]
    ),
    "HyperText": json.dumps(
        [
            task(
                {"page": f"<p>{a}</p><p><i>{b}</i> {c}</p>"},
                (
                    1,
                    {
                        "start": "/p[2]/i[1]/text()[1]",
                        "end": "/p[2]/i[1]/text()[1]",
                        "startOffset": 0,
                        "endOffset": len(b),
                        "text": b,
                        "hypertextlabels": [s],
                    },
                ),
            )
            for a, b, c, s in LINES
        ]
    ),
    "AXOLOTL": "usage_id\tword\tsense_id\texample\tindices_target_token\n"
    + each("u{n}\tcrane\t{sense}\t{text}\t{start}:{end}\n"),
    "DWUG release": zip_of(
        {
            "data/crane/uses.csv": "lemma\tidentifier\tcontext\tindexes_target_token\n"
            + each("crane\tu{n}\t{text}\t{start}:{end}\n"),
            "data/crane/judgments.csv": "identifier1\tidentifier2\tjudgment\nu1\tu2\t1\n",
            "clusters/opt/crane.csv": "identifier\tcluster\n" + each("u{n}\t{sense}\n"),
        }
    ),
    "gzip": gzip.compress(_TABLE.encode(), mtime=0),
}
UNLABELLED = {
    "Sketch Engine": '\ufeff"corpus","x"\n"query","[a]"\n"Reference","Left","KWIC","Right"\n'
    + each('"d","{left}","{target}","<coll>{right}</coll>"\n'),
    "KonText, bare": each('"#{n}";"{left}";"{target}";"{right}"\n'),
    "BlackLab": "sep=,\ndocPid,left_context,context,right_context\n" + each("d,{left},{target},{right}\n"),
    "AntConc 3": each("{n}\t{left} \t{target} {right}\ta.txt\n"),
    "AntConc 4": each("a.txt\t{left} \t{target} \t{right}\n"),
    "CQPweb": "Context before\tQuery item\tContext after\n" + each("{left}\t<<< {target} >>>\t{right}\n"),
    "DWUG": "target\tcontext\tindexes_target_token\n" + each("crane\t{text}\t{start}:{end}\n"),
    "SemEval-2013": each(
        '<instance id="{n}" lemma="crane" partOfSpeech="n" token="{target}" tokenStart="{start}" '
        'tokenEnd="{end}">{text}</instance>\n'
    ),
    "marked text": each("{left} [[{target}]] {right}\n"),
    "Russian National Corpus": "Reversed left context;Left context;Center;Punct;Right context\n"
    + each("x;{left};{target};;{right}\n"),
    "cosmas": "KWIC (unsortiert)\n\nAnz. Treffer: 2\n______\n\n"
    + each("A9{n}    {left} <B>{target}</> {right}\n"),
    "cqp": each("     {n}00: <text_id t{n}>:   {left} <{target}> {right}\n"),
    "kontext-text": "# Corpus: x\n## KWIC lines:\n\n" + each("{n}) doc{n} | {left} <{target}> {right}\n"),
    "all-words": '<corpus lang="en"><text id="d1">'
    + tokens("<wf lemma='{lemma}' sense='{label}'>{word}</wf>\n", "<sentence>", "</sentence>")
    .replace("sense='bird'", "id='d1.s1.t1'")
    .replace("sense='machine'", "id='d1.s2.t1'")
    + "</text></corpus>",
    "semeval2010": "<crane.n.test>"
    + each("<crane.n.{n}><TargetSentence>{text}</TargetSentence></crane.n.{n}>")
    + "</crane.n.test>",
}
VERTICAL = tokens("{word}\tX\t{lemma}\t{label}\n", '<s id="1">\n', "</s>\n")


def shared_string_workbook(rows):
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        sheet, text = book.add_worksheet(), "word " * 6_000
        for row in range(rows):
            sheet.write_row(row, 0, [text] * 3)
    return out.getvalue()
