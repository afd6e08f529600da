<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>{{ title }}</title></titleStmt>
      <publicationStmt>
        <publisher/>
        <availability status="unknown"><p>The examples are subject to the terms of their corpus.</p></availability>
      </publicationStmt>
      <notesStmt>
        <note>Senseline drafted these entries from a concordance.</note>
        {% for note in notes %}
        <note>{{ note }}</note>
        {% endfor %}
      </notesStmt>
    </fileDesc>
    <profileDesc>
      <langUsage>
        <language role="objectLanguage" ident="{{ language }}"/>
        <language role="workingLanguage" ident="en"/>
      </langUsage>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
      {% for entry in entries %}
      {% set id = "e%d" % loop.index %}
      {% set names = wording.in_order(entry) | map(attribute="name") | list %}
      <entry xml:id="{{ id }}" xml:lang="{{ language }}" type="mainEntry">
        <form type="lemma"><orth>{{ entry.headword }}</orth></form>
        {% if entry.part_of_speech %}
        <gramGrp><gram type="pos" xml:lang="en">{{ entry.part_of_speech }}</gram></gramGrp>
        {% endif %}
        <note type="verdict" subtype="{{ entry.verdict }}" xml:lang="en">{{ wording.VERDICT_WORDS[entry.verdict] }}. {{ entry.reason }}</note>
        <note type="basis" subtype="{{ entry.basis }}" xml:lang="en">{{ entry.basis_note }}</note>
        {% for note in wording.dictionary_notes(entry) %}
        <note type="dictionary" xml:lang="en">{{ note }}</note>
        {% endfor %}
        {% for sense in wording.in_order(entry) %}
        <sense xml:id="{{ id }}.{{ loop.index }}" n="{{ loop.index }}">
          {% if sense.part_of_speech and sense.part_of_speech != entry.part_of_speech %}
          <gramGrp><gram type="pos" xml:lang="en">{{ sense.part_of_speech }}</gram></gramGrp>
          {% endif %}
          <gloss>{{ sense.name }}</gloss>
          {% if sense.definition %}
          <def{% if sense.source and sense.source.language %} xml:lang="{{ sense.source.language }}"{% endif %}>{{ sense.definition }}</def>
          {% endif %}
          {% if sense.source %}
          <note type="source" subtype="{{ sense.source.kind }}" xml:lang="en">{{ sense.source.title }}</note>
          {% endif %}
          {% if sense.source and sense.source.licence %}
          <note type="licence" xml:lang="en">{{ sense.source.licence }}</note>
          {% endif %}
          {% if sense.kind != "sense" %}
          <note type="kind" xml:lang="en">{{ sense.kind }}</note>
          {% endif %}
          <usg type="frequency" xml:lang="en"{% if sense.share is not none %} norm="{{ '%.4f' % sense.share }}"{% endif %}>{{ wording.frequency_of(sense) }}</usg>
          {% if sense.parent %}
          <xr type="hypernymy"><ref type="sense"{% if sense.parent in names %} target="#{{ id }}.{{ names.index(sense.parent) + 1 }}"{% endif %}>{{ sense.parent }}</ref></xr>
          {% endif %}
          {% for code, (finding, reason) in wording.findings_of(sense).items() %}
          <note type="mark" subtype="{{ code }}" xml:lang="en">{{ finding }}. {{ reason }}</note>
          {% endfor %}
          {% for text in wording.own_examples(sense) %}
          <cit type="example"><quote>{{ text }}</quote></cit>
          {% endfor %}
          {% for example in sense.examples %}
          <cit type="example">
            <quote>{{ example.left }}<hi>{{ example.target }}</hi>{{ example.right }}</quote>
            <bibl>
              {% for part, text in example.citation_parts.items() %}
              {% if part == "page" %}
              <biblScope unit="page">{{ text }}</biblScope>
              {% else %}
              <{{ "date" if part == "year" else part }}>{{ text }}</{{ "date" if part == "year" else part }}>
              {% endif %}
              {% endfor %}
              <idno type="line">{{ example.id }}</idno>
            </bibl>
          </cit>
          {% endfor %}
          {% if sense.collocates %}
          <gramGrp>
            {% for collocate in sense.collocates %}
            <gram type="collocate">{{ collocate.word }}</gram>
            {% endfor %}
          </gramGrp>
          {% endif %}
          {% for phrase in sense.phrases %}
          <cit type="example" subtype="phrase"><quote>{{ phrase.text }}</quote></cit>
          {% endfor %}
        </sense>
        {% endfor %}
      </entry>
      {% else %}
      <p/>
      {% endfor %}
    </body>
  </text>
</TEI>
