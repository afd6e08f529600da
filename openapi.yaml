info:
  description: Which representation and clustering recovers word senses?
  title: Senseline
  version: 0.3.0
security:
- bearer: []
- basic: []
- {}
paths:
  /v1/datasets:
    post:
      parameters:
      - in: query
        name: dry_run
        description: Only show what would be done.
        schema:
          type: boolean
          default: false
        required: false
      summary: Upload a dataset
      description: 'Send a file as multipart form data, or as JSON the occurrences, or a `corpus` and the `lemmas`
        to find in

        it. A fault stores nothing.


        With `Accept: application/x-ndjson`, the answer is 200 and comes while the file is read. It has a line

        `{"progress": 0.4}` now and then, and last `{"dataset": …}` or `{"problem": …}`.'
      tags:
      - datasets
      operationId: create_dataset
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        '200':
          description: OK
          content:
            application/x-ndjson: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Preview'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
          application/json:
            schema:
              $ref: '#/components/schemas/NewDataset'
            example:
              name: crane
              language: en
              occurrences:
              - lemma: crane
                sense: bird
                left: A grey
                target: crane
                right: nests in the marsh.
              - lemma: crane
                sense: machine
                text: The crane lifts steel beams.
                start: 4
                end: 9
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      summary: List datasets, newest first
      tags:
      - datasets
      operationId: show_datasets
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Dataset'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/datasets/{dataset_id}:
    get:
      summary: Show a dataset
      description: Its `ETag` is its `version`, for the `If-Match` of new labels.
      tags:
      - datasets
      operationId: show_dataset
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    patch:
      summary: Rename a dataset
      tags:
      - datasets
      operationId: name_dataset
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Name'
            example:
              name: Birds and machines
    delete:
      summary: Delete a dataset, with its labels, experiments, taggers and everything computed from it
      tags:
      - datasets
      operationId: remove_dataset
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/datasets/{dataset_id}/occurrences:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: sense
        description: Only lines of this sense.
        schema:
          type: string
        required: false
      - in: query
        name: labelled
        description: Only lines with a label, or only those with none.
        schema:
          type: boolean
        required: false
      - in: query
        name: search
        description: Only lines that have this text, in any letter case.
        schema:
          type: string
        required: false
      - in: query
        name: variable
        description: Only lines with this value, as in country=Belgium. It can be repeated.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds the uploaded table's own columns.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      - in: query
        name: annotator
        description: Show this annotator's own label as the sense, and hide other annotators' labels.
        schema:
          type: string
        required: false
      summary: List a dataset's lines in file order
      tags:
      - datasets
      operationId: show_occurrences
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Occurrence'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/selection:
    post:
      parameters:
      - in: query
        name: format
        description: The file holds the uploaded table's own columns.
        schema:
          type: string
          default: csv
          enum:
          - csv
          - tsv
          - xlsx
        required: false
      summary: Download some of a dataset's lines, in the order given
      tags:
      - datasets
      operationId: download_selection
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LineIds'
            example:
              ids:
              - '1'
              - '2'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/labels:
    post:
      summary: Append labels to the log, and refit the dataset's taggers
      description: 'A line''s latest label is its sense, and `replaced` lists the lines that had another. A label
        with

        `previous` gets 409 if the line''s sense is no longer that. Either all labels are stored, or none.

        `independent` labels are only the annotator''s own view: they are never refused, and change no sense.

        A label that comes with its line''s text gets 422 if the line of that id has another.'
      tags:
      - labels
      operationId: add_labels
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LabelsAdded'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLabels'
            example:
              annotator: a
              labels:
              - id: '1'
                sense: bird
      parameters:
      - name: If-Match
        in: header
        description: The dataset's `ETag`. If anyone has added a label since, the answer is 412.
        schema:
          type: string
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: id
        description: Only this line's.
        schema:
          type: string
        required: false
      - in: query
        name: annotator
        description: Only this annotator's.
        schema:
          type: string
        required: false
      summary: List every label given since the upload, oldest first
      tags:
      - labels
      operationId: show_labels
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/LogEntry'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/datasets/{dataset_id}/changes:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      summary: List the requests that changed the labels or the inventory, newest first
      tags:
      - labels
      operationId: show_changes
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Change'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/undo:
    post:
      summary: 'Undo one of your own changes: labels, a rename or a change of the inventory'
      description: 'The lines become what they would be without it. What others did, before or since, stays.

        With no `annotator`, your changes are those that your key made under no name.'
      tags:
      - labels
      operationId: undo_change
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Undone'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Undo'
            example:
              annotator: a
      parameters:
      - name: If-Match
        in: header
        description: The dataset's `ETag`. If anyone has added a label since, the answer is 412.
        schema:
          type: string
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/senses:
    post:
      summary: Add senses to the inventory or change them, and refit the dataset's taggers
      description: 'Send JSON, or as `file` a table or a dictionary in LIFT, TEI Lex-0, DMLex or WN-LMF. The next

        induction looks for its senses. A sense that is there already keeps the fields that are left out.'
      tags:
      - senses
      operationId: add_to_inventory
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SensesAdded'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SensesForm'
          application/json:
            schema:
              $ref: '#/components/schemas/NewSenses'
            example:
              senses:
              - lemma: crane
                sense: bird
                definition: a tall wading bird
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: annotator
        description: 'For independent labels: count only this annotator''s, and list their senses too.'
        schema:
          type: string
        required: false
      - in: query
        name: proposed
        description: 'With `lemma`: list the proposed senses too.'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: format
        description: A file holds all items, and can be edited and sent back.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      summary: List each word's inventory and then its other labels, with their numbers of lines
      tags:
      - senses
      operationId: show_senses
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Senses'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/datasets/{dataset_id}/senses/rename:
    post:
      summary: Rename a sense, or merge several
      description: It changes the lines' senses, the annotators' own labels and the inventory, and can be undone.
      tags:
      - senses
      operationId: rename
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changed'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rename'
            example:
              lemma: crane
              from:
              - bird
              to: wader
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/agreement:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: between
        description: Variables or `sense`, separated by commas.
        schema:
          type: string
        required: true
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      summary: Get the agreement between label columns, for each word and overall
      description: With more than two columns `cohen_kappa` is null, and `pairs` has it for each two.
      tags:
      - agreement
      operationId: show_agreement
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Agreement'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/agreement/disputed:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: between
        description: Variables or `sense`, separated by commas.
        schema:
          type: string
        required: true
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      summary: List the lines on which the columns differ, each with its `majority` label if it has one
      tags:
      - agreement
      operationId: show_disputed
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Occurrence'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/agreement/adjudicate:
    post:
      summary: Give each line that has no sense the label on which the annotators agree
      description: It takes two labels or more, and no other. Give the disputed lines their senses as ordinary labels.
      tags:
      - agreement
      operationId: adjudicate
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Adjudicated'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Adjudicate'
            example:
              between:
              - annotator_a
              - annotator_b
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/corpora:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: dataset
        description: Only this dataset's.
        schema:
          type: string
        required: false
      - in: query
        name: status
        description: Only those in this state.
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        required: false
      summary: List corpora, newest first
      tags:
      - corpora
      operationId: show_corpora
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Corpus'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    post:
      summary: Upload texts, to keep and index them
      description: 'Poll the `Location` until `status` is final. Then list its `words`, and name its id as `corpus`
        in a new

        dataset, a scan or a `second_order` model. Word vectors in word2vec''s text format serve only the last.'
      tags:
      - corpora
      operationId: create_corpus
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Corpus'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CorpusUpload'
  /v1/corpora/{corpus_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      summary: Poll the corpus, or wait for it
      description: Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
      tags:
      - corpora
      operationId: show_corpus
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Corpus'
        '304':
          description: Not Modified
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: corpus_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    delete:
      summary: Delete the corpus and its results, stopping it if it runs
      tags:
      - corpora
      operationId: remove_corpus
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/corpora/{corpus_id}/cancel:
    post:
      summary: Cancel the corpus, keeping the results so far
      tags:
      - corpora
      operationId: cancel_corpus
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Corpus'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: corpus_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/corpora/{corpus_id}/retry:
    post:
      summary: Run again what failed or was cancelled, keeping all other results
      tags:
      - corpora
      operationId: retry_corpus
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Corpus'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: corpus_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/corpora/{corpus_id}/words:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: search
        description: Only words that have this in them; or, with stars, that match it, as in un*able.
        schema:
          type: string
        required: false
      - in: query
        name: sort
        description: With a minus, the greatest comes first.
        schema:
          type: string
          default: -frequency
          enum:
          - -frequency
          - frequency
          - -n_documents
          - n_documents
          - lemma
          - -lemma
        required: false
      - in: query
        name: content_only
        description: Leave out function words and numbers.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: format
        description: A file holds all the words that match.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      summary: List a corpus's words, with their frequencies
      tags:
      - corpora
      operationId: show_corpus_words
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/CorpusWord'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: corpus_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: dataset
        description: Only this dataset's.
        schema:
          type: string
        required: false
      - in: query
        name: status
        description: Only those in this state.
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        required: false
      summary: List experiments, newest first
      tags:
      - experiments
      operationId: show_experiments
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Job'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    post:
      parameters:
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key returns the first one's job.
        schema:
          type: string
          maxLength: 255
      summary: Start a new experiment
      description: Poll the `Location` until `status` is final.
      tags:
      - experiments
      operationId: create_experiment
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Plan'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Spec'
            example:
              dataset: 5f1c0a7e9b3d2c48
              models:
              - type: bow
                window:
                - 5
                - 20
                weighting: pmi
              algorithms:
              - type: rbr
                criterion:
                - i2
                - h2
              - type: agglo
  /v1/experiments/{experiment_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      summary: Poll the experiment, or wait for it
      description: Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
      tags:
      - experiments
      operationId: show_experiment
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '304':
          description: Not Modified
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    delete:
      summary: Delete the experiment and its results, stopping it if it runs
      tags:
      - experiments
      operationId: remove_experiment
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    patch:
      summary: Rename the experiment
      tags:
      - experiments
      operationId: name_experiment
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Name'
            example:
              name: Birds and machines
  /v1/experiments/{experiment_id}/cancel:
    post:
      summary: Cancel the experiment, keeping the results so far
      tags:
      - experiments
      operationId: cancel_experiment
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/retry:
    post:
      summary: Run again what failed or was cancelled, keeping all other results
      tags:
      - experiments
      operationId: retry_experiment
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/metrics:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: by
        description: One item for each run, or for each run and word.
        schema:
          type: string
          default: run
          enum:
          - run
          - word
        required: false
      - in: query
        name: average
        description: Weigh words by their labelled lines, or equally.
        schema:
          type: string
          default: weighted
          enum:
          - weighted
          - macro
        required: false
      - in: query
        name: sort
        description: 'With by=run: the measure to rank by, best first, or `run`. The default is ari.'
        schema:
          type: string
        required: false
      - in: query
        name: order
        description: 'With by=run, in place of `sort`: the `order` of the ranking.'
        schema:
          type: string
        required: false
      - in: query
        name: measures
        description: Only these scores as columns of a file, separated by commas.
        schema:
          type: string
        required: false
      - in: query
        name: lemma
        description: 'With by=word: only this word, and its own baselines.'
        schema:
          type: string
        required: false
      - in: query
        name: run
        description: Only this run.
        schema:
          type: integer
          minimum: 1
          maximum: 20000
        required: false
      - in: query
        name: format
        description: md and tex end with the baselines.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - md
          - tex
        required: false
      summary: Get the metric table
      description: Until the experiment has succeeded, `partial` is true and the means cover only the words done
        so far.
      tags:
      - metrics
      operationId: show_metrics
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/markdown: {}
            application/x-tex: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Metrics'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/ranking:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: of
        description: Runs by ARI, or models by kNN quality.
        schema:
          type: string
          default: runs
          enum:
          - runs
          - models
        required: false
      - in: query
        name: order
        description: A column to order by, or `-` and a column for falling values.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - md
          - tex
        required: false
      summary: Get the main scores with their intervals and baselines, as the explorer shows them
      tags:
      - metrics
      operationId: show_ranking
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/markdown: {}
            application/x-tex: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Ranked'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/table:
    get:
      parameters:
      - in: query
        name: measure
        description: The score in the cells. The default is ari.
        schema:
          type: string
        required: false
      - in: query
        name: model
        description: Only this model, as its column is named. The columns are then Broda and Mazur's measures.
        schema:
          type: string
        required: false
      - in: query
        name: average
        description: Weigh words by their labelled lines, or equally.
        schema:
          type: string
          default: weighted
          enum:
          - weighted
          - macro
        required: false
      - in: query
        name: format
        description: md and tex end with notes.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - md
          - tex
        required: false
      summary: Get one measure with a row for each algorithm and a column for each weighting or model
      description: A run that lacks a word has an empty cell.
      tags:
      - paper
      operationId: show_table
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/markdown: {}
            application/x-tex: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Crosstab'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/methods:
    get:
      summary: Get a methods paragraph for what was run, and BibTeX for what it cites
      tags:
      - paper
      operationId: show_methods_paragraph
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MethodsParagraph'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/record:
    get:
      summary: Get the record from which `senseline run --spec` repeats the experiment
      tags:
      - paper
      operationId: show_record
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/runs/{run}/assignments:
    get:
      parameters:
      - in: query
        name: labels
        description: The labels that the experiment scored, or those that the lines have now. With latest, `sense`
          is merged as in the experiment, and `label` is as it was given.
        schema:
          type: string
          default: scored
          enum:
          - scored
          - latest
        required: false
      - in: query
        name: sense
        description: Only lines of this sense.
        schema:
          type: string
        required: false
      - in: query
        name: labelled
        description: Only lines with a label, or only those with none.
        schema:
          type: boolean
        required: false
      - in: query
        name: search
        description: Only lines that have this text, in any letter case.
        schema:
          type: string
        required: false
      - in: query
        name: variable
        description: Only lines with this value, as in country=Belgium. It can be repeated.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: repeat
        description: Which of the experiment's repeats.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: cluster
        description: Only this cluster's lines.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: sort
        description: confidence has the surest lines first, and doubt the least sure.
        schema:
          type: string
          default: file
          enum:
          - file
          - confidence
          - doubt
        required: false
      - in: query
        name: text
        description: Add each line's left, target and right.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: format
        description: Tables are the uploaded one with the clusters added. key is SemEval's format. labelstudio gives
          tasks with the clusters as predictions.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - key
          - labelstudio
        required: false
      summary: Get each line's cluster, in file order
      description: A word's clusters are numbered from 0, largest first. `sense` is the one scored, after `merge_senses`.
      tags:
      - assignments
      operationId: show_assignments
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/plain: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Assignments'
                - type: array
                  items:
                    type: object
                    properties:
                      data:
                        type: object
                        additionalProperties: {}
                    required:
                    - data
                  description: With format=labelstudio.
              example:
                items:
                - id: '1'
                  lemma: crane
                  sense: bird
                  cluster: 0
                  confidence: 0.97
                total: 1
                partial: false
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: run
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/experiments/{experiment_id}/runs/{run}/clusters:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: repeat
        description: Which of the experiment's repeats.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 100
        required: false
      summary: 'Describe the clusters: size, sense mix, key words and typical lines'
      description: 'A key word''s `precision` is the share of its lines that are in the cluster, and its `recall`
        the share of

        the cluster''s lines that have it.'
      tags:
      - assignments
      operationId: show_clusters
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Cluster'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: run
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/experiments/{experiment_id}/runs/{run}/verdicts:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      summary: Say of each word whether it has one sense or several, and why
      description: Only the presets `auto` and `quick` can tell. Every other run says `unclear`.
      tags:
      - assignments
      operationId: show_verdicts
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Verdict'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: run
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/experiments/{experiment_id}/separability:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: by
        description: One item for each model, space and labelling; or finer.
        schema:
          type: string
          default: model
          enum:
          - model
          - word
          - sense
          - occurrence
        required: false
      - in: query
        name: model
        description: Only the model with this `model_number`.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: space
        description: Only this space.
        schema:
          type: string
          enum:
          - cosine
          - nmds
        required: false
      - in: query
        name: against
        description: Only this labelling.
        schema:
          type: string
        required: false
      - in: query
        name: order
        description: 'With by=model: the `order` of the ranking of models.'
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - md
          - tex
        required: false
      summary: Get how well each model keeps the labels apart, with no clustering
      description: '`distance_ratio` is better when low. Scores are means over lines; those ending in `_by_sense`
        are means

        of the senses'' means. To rank models use the analysis, which compares them on the same lines.'
      tags:
      - separability
      operationId: show_separability
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/markdown: {}
            application/x-tex: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Separability'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/analysis:
    get:
      summary: Get the rankings, intervals, correlations and conclusion of an experiment that has succeeded
      tags:
      - analysis
      operationId: show_analysis
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/analysis/ranking:
    post:
      summary: Compare your own order of some models with each measure's
      description: A positive correlation is agreement, for `distance_ratio` too. Nothing is stored.
      tags:
      - analysis
      operationId: compare_ranking
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Correlation'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Ranking'
            example:
              ranking:
              - bow(pmi, window=5)
              - bow(tfidf, window=5)
              - bow(pmi, window=20)
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/models:
    get:
      summary: List an experiment's models
      tags:
      - explore
      operationId: show_models
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/NumberedModel'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/models/{model}/projection:
    get:
      parameters:
      - in: query
        name: labels
        description: The labels that the experiment scored, or those that the lines have now. With latest, `sense`
          is merged as in the experiment, and `label` is as it was given.
        schema:
          type: string
          default: scored
          enum:
          - scored
          - latest
        required: false
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      - in: query
        name: lemma
        description: The word.
        schema:
          type: string
        required: true
      - in: query
        name: method
        description: Nonmetric MDS, t-SNE or PCA.
        schema:
          type: string
          default: nmds
          enum:
          - nmds
          - tsne
          - pca
        required: false
      - in: query
        name: align_to
        description: Turn the points to fit this model's, by Procrustes.
        schema:
          type: integer
          minimum: 0
          maximum: 20000
        required: false
      - in: query
        name: run
        description: Add each line's `cluster` in this run.
        schema:
          type: integer
          minimum: 1
          maximum: 20000
        required: false
      summary: Get a word's lines as points
      description: 'The first request starts a worker and gets 202; repeat it until it gets 200, or set `wait`.

        The model 0 is all models

        together, as `consensus` sees them. Of a word with over 5,000 lines, a sample is shown. A line that the

        model lost has null for `x` and `y`.'
      tags:
      - explore
      operationId: show_projection
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Projection'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: model
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/experiments/{experiment_id}/models/{model}/line:
    get:
      parameters:
      - in: query
        name: labels
        description: The labels that the experiment scored, or those that the lines have now. With latest, `sense`
          is merged as in the experiment, and `label` is as it was given.
        schema:
          type: string
          default: scored
          enum:
          - scored
          - latest
        required: false
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      - in: query
        name: lemma
        description: The word.
        schema:
          type: string
        required: true
      - in: query
        name: id
        description: The line.
        schema:
          type: string
        required: true
      summary: Get a line's nearest neighbours, and the weight of each of its context words
      description: It answers 202 at first, as a projection does. Weights are null for models that weigh no single
        words.
      tags:
      - explore
      operationId: show_line
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExplainedLine'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: model
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/experiments/{experiment_id}/key-words:
    post:
      summary: Find the context words that mark some lines of a word off from the rest
      tags:
      - explore
      operationId: find_key_words
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/KeyWord'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Selection'
            example:
              lemma: crane
              ids:
              - '1'
              - '2'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/projections:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: dataset
        description: Only this dataset's.
        schema:
          type: string
        required: false
      - in: query
        name: status
        description: Only those in this state.
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        required: false
      summary: List projections, newest first
      tags:
      - projections
      operationId: show_projections
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Job'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/projections/{projection_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      summary: Poll the projection, or wait for it
      description: Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
      tags:
      - projections
      operationId: show_projection_job
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '304':
          description: Not Modified
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: projection_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    delete:
      summary: Delete the projection and its results, stopping it if it runs
      tags:
      - projections
      operationId: remove_projection_job
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/projections/{projection_id}/cancel:
    post:
      summary: Cancel the projection, keeping the results so far
      tags:
      - projections
      operationId: cancel_projection_job
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: projection_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/projections/{projection_id}/retry:
    post:
      summary: Run again what failed or was cancelled, keeping all other results
      tags:
      - projections
      operationId: retry_projection_job
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: projection_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/runs/{run}/sample:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: size
        description: About so many lines, in proportion, and at least two of each cluster.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: seed
        description: The same seed gives the same lines, and a larger size adds to them.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: repeat
        description: Which of the experiment's repeats.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 100
        required: false
      - in: query
        name: format
        description: A file holds all items. labelstudio gives tasks.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - labelstudio
        required: false
      summary: Draw a sample to label, stratified by cluster. Files omit the clusters, so as to sway no one
      tags:
      - sampling
      operationId: show_sample
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                anyOf:
                - type: object
                  properties:
                    items:
                      type: array
                      items:
                        $ref: '#/components/schemas/SampledLine'
                    total:
                      type: integer
                  required:
                  - items
                  - total
                - type: array
                  items:
                    type: object
                    properties:
                      data:
                        type: object
                        additionalProperties: {}
                    required:
                    - data
                  description: With format=labelstudio.
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: run
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/experiments/{experiment_id}/runs/{run}/purity:
    get:
      parameters:
      - in: query
        name: size
        description: About so many lines, in proportion, and at least two of each cluster.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: seed
        description: The same seed gives the same lines, and a larger size adds to them.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: repeat
        description: Which of the experiment's repeats.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 100
        required: false
      summary: Estimate the run's purity from the labels of that sample
      description: 'Other labels do not count, as they were not drawn at random. `purity` is null until the whole
        sample is

        labelled; the `interval` holds at any time.'
      tags:
      - sampling
      operationId: show_purity
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Purity'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: run
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/taggers:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: dataset
        description: Only this dataset's.
        schema:
          type: string
        required: false
      - in: query
        name: status
        description: Only those in this state.
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        required: false
      summary: List taggers, newest first
      tags:
      - taggers
      operationId: show_taggers
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Job'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    post:
      summary: Start a new tagger
      description: Poll the `Location` until `status` is final.
      tags:
      - taggers
      operationId: create_tagger
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TaggerSpec'
            example:
              dataset: 5f1c0a7e9b3d2c48
              model: classic
      parameters:
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key returns the first one's job.
        schema:
          type: string
          maxLength: 255
  /v1/taggers/{tagger_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      summary: Poll the tagger, or wait for it
      description: Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
      tags:
      - taggers
      operationId: show_tagger
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '304':
          description: Not Modified
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    delete:
      summary: Delete the tagger and its results, stopping it if it runs
      tags:
      - taggers
      operationId: remove_tagger
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    patch:
      summary: Rename the tagger
      tags:
      - taggers
      operationId: name_tagger
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Name'
            example:
              name: Birds and machines
  /v1/taggers/{tagger_id}/cancel:
    post:
      summary: Cancel the tagger, keeping the results so far
      tags:
      - taggers
      operationId: cancel_tagger
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/retry:
    post:
      summary: Run again what failed or was cancelled, keeping all other results
      tags:
      - taggers
      operationId: retry_tagger
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/predict:
    post:
      summary: Tag up to 1,000 new lines at once
      description: 'It uses the latest labels, and stores nothing. For a word that it cannot tag, `sense` is null
        and

        `abstained` says why.'
      tags:
      - taggers
      operationId: predict
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Predictions'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLines'
            example:
              occurrences:
              - lemma: crane
                left: Two
                target: cranes
                right: flew south.
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/examples:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      summary: List the labelled lines that annotation tools sent, and that the dataset lacks
      tags:
      - taggers
      operationId: show_examples
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Example'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/inductions:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: dataset
        description: Only this dataset's.
        schema:
          type: string
        required: false
      - in: query
        name: status
        description: Only those in this state.
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        required: false
      summary: List inductions, newest first
      tags:
      - inductions
      operationId: show_inductions
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Job'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    post:
      summary: Start a new induction
      description: Poll the `Location` until `status` is final.
      tags:
      - inductions
      operationId: create_induction
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InductionSpec'
      parameters:
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key returns the first one's job.
        schema:
          type: string
          maxLength: 255
  /v1/inductions/{induction_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      summary: Poll the induction, or wait for it
      description: Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
      tags:
      - inductions
      operationId: show_induction
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '304':
          description: Not Modified
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: induction_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    delete:
      summary: Delete the induction and its results, stopping it if it runs
      tags:
      - inductions
      operationId: remove_induction
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    patch:
      summary: Rename the induction
      tags:
      - inductions
      operationId: name_induction
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Name'
            example:
              name: Birds and machines
  /v1/inductions/{induction_id}/cancel:
    post:
      summary: Cancel the induction, keeping the results so far
      tags:
      - inductions
      operationId: cancel_induction
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: induction_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/inductions/{induction_id}/retry:
    post:
      summary: Run again what failed or was cancelled, keeping all other results
      tags:
      - inductions
      operationId: retry_induction
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: induction_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/experiments/{experiment_id}/runs/{run}/entries:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: format
        description: html is a page that prints, docx is Word, tei is TEI Lex-0, dmlex is DMLex JSON, and lift is
          LIFT.
        schema:
          type: string
          default: json
          enum:
          - json
          - html
          - docx
          - tei
          - dmlex
          - lift
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: repeat
        description: Which of the experiment's repeats.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 100
        required: false
      summary: Draft each word's dictionary entry from a run's clusters
      description: An entry has the verdict, and the senses by frequency with their examples and collocates.
      tags:
      - entries
      operationId: show_run_entries
      responses:
        '200':
          description: OK
          content:
            text/html: {}
            application/vnd.openxmlformats-officedocument.wordprocessingml.document: {}
            application/tei+xml: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Entries'
                - type: object
                  required:
                  - langCode
                  description: With format=dmlex.
            application/xml: {}
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: experiment_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: run
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/datasets/{dataset_id}/entries:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: format
        description: html is a page that prints, docx is Word, tei is TEI Lex-0, dmlex is DMLex JSON, and lift is
          LIFT.
        schema:
          type: string
          default: json
          enum:
          - json
          - html
          - docx
          - tei
          - dmlex
          - lift
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      summary: Get each word's present senses as a dictionary entry
      description: It has the kept senses and the newest induction's proposals, and shows every label and edit so
        far.
      tags:
      - entries
      operationId: show_entries
      responses:
        '200':
          description: OK
          content:
            text/html: {}
            application/vnd.openxmlformats-officedocument.wordprocessingml.document: {}
            application/tei+xml: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Entries'
                - type: object
                  required:
                  - langCode
                  description: With format=dmlex.
            application/xml: {}
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/entries:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: format
        description: html is a page that prints, docx is Word, tei is TEI Lex-0, dmlex is DMLex JSON, and lift is
          LIFT.
        schema:
          type: string
          default: json
          enum:
          - json
          - html
          - docx
          - tei
          - dmlex
          - lift
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      summary: Draft each word's dictionary entry from the labels and kept senses, and this tagger's suggestions
      tags:
      - entries
      operationId: show_tagger_entries
      responses:
        '200':
          description: OK
          content:
            text/html: {}
            application/vnd.openxmlformats-officedocument.wordprocessingml.document: {}
            application/tei+xml: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Entries'
                - type: object
                  required:
                  - langCode
                  description: With format=dmlex.
            application/xml: {}
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/senses/{sense_id}:
    patch:
      summary: Rename, define, nest, move or merge a sense, or choose its examples
      description: 'A proposed sense is kept from then on. All fields change, or none, and one undo takes them back.
        With

        `dataset_version` or `If-Match`, the answer is 409 if someone has changed one of these fields since.'
      tags:
      - editing
      operationId: edit_sense
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Edited'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Edit'
            example:
              name: bird
              definition: a tall wading bird
              dataset_version: 0
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: sense_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    delete:
      parameters:
      - in: query
        name: annotator
        description: Who makes the change, and can undo it.
        schema:
          type: string
        required: false
      - in: query
        name: dataset_version
        description: The one that you saw. A name or definition given since gives 409.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      summary: Delete a sense
      description: 'Its lines and their labels are left with no sense, and it is not proposed again. The `ETag`
        is

        the version to undo.'
      tags:
      - editing
      operationId: remove_sense
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/datasets/{dataset_id}/senses/{sense_id}/split:
    post:
      summary: Make new senses of some lines, or of possible subsenses
      description: The lines take this sense's labels along. Those with no label get none.
      tags:
      - editing
      operationId: split_sense
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Version'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Split'
            example:
              parts:
              - name: machine
                lines:
                - crane.4
                - crane.7
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: sense_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    get:
      summary: Propose the clearest two parts of a sense
      description: It changes nothing, and does not say that the parts are senses.
      tags:
      - editing
      operationId: show_parts
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Part'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/datasets/{dataset_id}/senses/{sense_id}/draft:
    post:
      summary: Have the operator's language model draft a sense's definition from its examples
      description: The answer is 409 where a person has written the definition, and 502 if the model gives none
        in a minute.
      tags:
      - editing
      operationId: draft_definition
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Edited'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Draft'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    - in: path
      name: sense_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/senses/keep:
    post:
      summary: Keep several proposed senses of one word as they are
      tags:
      - editing
      operationId: keep_senses
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Version'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Keep'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/split:
    get:
      parameters:
      - in: query
        name: lemma
        description: The word.
        schema:
          type: string
        required: true
      - in: query
        name: sense
        description: Divide the lines that have this label or suggestion.
        schema:
          type: string
        required: false
      - in: query
        name: experiment
        description: Or divide a cluster of this experiment on the same dataset.
        schema:
          type: string
        required: false
      - in: query
        name: run
        description: With `experiment`.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 20000
        required: false
      - in: query
        name: cluster
        description: With `experiment`.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      summary: Propose two parts of a tagger's sense, or of a cluster
      tags:
      - editing
      operationId: show_split
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Part'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/queue:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items. labelstudio gives tasks.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - labelstudio
        required: false
      - in: query
        name: kind
        description: 'With format=labelstudio: the kind of labelling config.'
        schema:
          type: string
          default: spans
          enum:
          - spans
          - choices
        required: false
      - in: query
        name: per_word
        description: Lines of each word.
        schema:
          type: integer
          default: 10
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: annotator
        description: 'For independent labels: all but this annotator''s lines, with no label or suggestion.'
        schema:
          type: string
        required: false
      summary: List each word's unlabelled lines that are most worth labelling
      description: Typical lines of distinct clusters come first, then uncertain and novel ones.
      tags:
      - lines
      operationId: show_dataset_queue
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Queue'
                - type: array
                  items:
                    type: object
                    properties:
                      data:
                        type: object
                        additionalProperties: {}
                    required:
                    - data
                  description: With format=labelstudio.
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/queue:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items. labelstudio gives tasks.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - labelstudio
        required: false
      - in: query
        name: kind
        description: 'With format=labelstudio: the kind of labelling config.'
        schema:
          type: string
          default: spans
          enum:
          - spans
          - choices
        required: false
      - in: query
        name: per_word
        description: Lines of each word.
        schema:
          type: integer
          default: 10
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: annotator
        description: 'For independent labels: all but this annotator''s lines, with no label or suggestion.'
        schema:
          type: string
        required: false
      summary: List each word's unlabelled lines that are most worth labelling
      description: Typical lines of distinct clusters come first, then uncertain and novel ones.
      tags:
      - lines
      operationId: show_queue
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Queue'
                - type: array
                  items:
                    type: object
                    properties:
                      data:
                        type: object
                        additionalProperties: {}
                    required:
                    - data
                  description: With format=labelstudio.
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/suspects:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items. labelstudio gives tasks.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - labelstudio
        required: false
      - in: query
        name: kind
        description: 'With format=labelstudio: the kind of labelling config.'
        schema:
          type: string
          default: spans
          enum:
          - spans
          - choices
        required: false
      - in: query
        name: confirmed
        description: With false, leave out the lines whose label someone has given again.
        schema:
          type: boolean
          default: true
        required: false
      summary: List the labelled lines, most doubtful first
      description: '`suggested` is the sense that the other lines give to a line.'
      tags:
      - lines
      operationId: show_dataset_suspects
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Suspects'
                - type: array
                  items:
                    type: object
                    properties:
                      data:
                        type: object
                        additionalProperties: {}
                    required:
                    - data
                  description: With format=labelstudio.
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/suspects:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items. labelstudio gives tasks.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - labelstudio
        required: false
      - in: query
        name: kind
        description: 'With format=labelstudio: the kind of labelling config.'
        schema:
          type: string
          default: spans
          enum:
          - spans
          - choices
        required: false
      - in: query
        name: confirmed
        description: With false, leave out the lines whose label someone has given again.
        schema:
          type: boolean
          default: true
        required: false
      summary: List the labelled lines, most doubtful first
      description: '`suggested` is the sense that the other lines give to a line.'
      tags:
      - lines
      operationId: show_suspects
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Suspects'
                - type: array
                  items:
                    type: object
                    properties:
                      data:
                        type: object
                        additionalProperties: {}
                    required:
                    - data
                  description: With format=labelstudio.
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/assignments:
    get:
      parameters:
      - in: query
        name: sense
        description: Only lines with this label, or with none and this suggestion.
        schema:
          type: string
        required: false
      - in: query
        name: labelled
        description: Only lines with a label, or only those with none.
        schema:
          type: boolean
        required: false
      - in: query
        name: search
        description: Only lines that have this text, in any letter case.
        schema:
          type: string
        required: false
      - in: query
        name: variable
        description: Only lines with this value, as in country=Belgium. It can be repeated.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file is the uploaded table, with every line's sense.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      - in: query
        name: kind
        description: 'With format=labelstudio: the kind of labelling config.'
        schema:
          type: string
          default: spans
          enum:
          - spans
          - choices
        required: false
      - in: query
        name: sort
        description: confidence has the surest lines first, and doubt the least sure.
        schema:
          type: string
          default: file
          enum:
          - file
          - confidence
          - doubt
        required: false
      - in: query
        name: assigned
        description: Only lines that have a sense, or only those with none.
        schema:
          type: boolean
        required: false
      summary: Get every line in file order with its present sense, which is its label or else the suggestion
      description: These are the lines that the dataset's entries count.
      tags:
      - lines
      operationId: show_dataset_assignments
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                $ref: '#/components/schemas/SenseAssignments'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/assignments:
    get:
      parameters:
      - in: query
        name: sense
        description: Only lines with this label, or with none and this suggestion.
        schema:
          type: string
        required: false
      - in: query
        name: labelled
        description: Only lines with a label, or only those with none.
        schema:
          type: boolean
        required: false
      - in: query
        name: search
        description: Only lines that have this text, in any letter case.
        schema:
          type: string
        required: false
      - in: query
        name: variable
        description: Only lines with this value, as in country=Belgium. It can be repeated.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items. labelstudio gives tasks.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - labelstudio
        required: false
      - in: query
        name: kind
        description: 'With format=labelstudio: the kind of labelling config.'
        schema:
          type: string
          default: spans
          enum:
          - spans
          - choices
        required: false
      - in: query
        name: sort
        description: confidence has the surest lines first, and doubt the least sure.
        schema:
          type: string
          default: file
          enum:
          - file
          - confidence
          - doubt
        required: false
      summary: Get every line in file order, with its label if it has one, and the tagger's suggestion
      description: Tables are the uploaded one, with the latest labels and three more columns.
      tags:
      - lines
      operationId: show_tagged
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Tagged'
                - type: array
                  items:
                    type: object
                    properties:
                      data:
                        type: object
                        additionalProperties: {}
                    required:
                    - data
                  description: With format=labelstudio.
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/new-senses:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      summary: List groups of similar unlabelled lines that may fit none of their word's senses
      description: Each word's likeliest group comes first. A table has a row for each line.
      tags:
      - lines
      operationId: show_dataset_new_senses
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Candidates'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/new-senses:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      summary: List groups of similar unlabelled lines that may fit none of their word's senses
      description: Each word's likeliest group comes first. A table has a row for each line.
      tags:
      - lines
      operationId: show_new_senses
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Candidates'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/contrasts:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: dataset
        description: Only this dataset's.
        schema:
          type: string
        required: false
      - in: query
        name: status
        description: Only those in this state.
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        required: false
      summary: List contrasts, newest first
      tags:
      - contrasts
      operationId: show_contrasts
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Job'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    post:
      summary: Start a new contrast
      description: Poll the `Location` until `status` is final.
      tags:
      - contrasts
      operationId: create_contrast
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ContrastSpec'
            example:
              dataset: 4f1c0a9e2b7d6c35
              by: year
              bins: decade
      parameters:
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key returns the first one's job.
        schema:
          type: string
          maxLength: 255
  /v1/contrasts/{contrast_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      summary: Poll the contrast, or wait for it
      description: Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
      tags:
      - contrasts
      operationId: show_contrast
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '304':
          description: Not Modified
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    delete:
      summary: Delete the contrast and its results, stopping it if it runs
      tags:
      - contrasts
      operationId: remove_contrast
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    patch:
      summary: Rename the contrast
      tags:
      - contrasts
      operationId: name_contrast
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Name'
            example:
              name: Birds and machines
  /v1/contrasts/{contrast_id}/cancel:
    post:
      summary: Cancel the contrast, keeping the results so far
      tags:
      - contrasts
      operationId: cancel_contrast
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/contrasts/{contrast_id}/retry:
    post:
      summary: Run again what failed or was cancelled, keeping all other results
      tags:
      - contrasts
      operationId: retry_contrast
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/contrasts/{contrast_id}/words:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: order
        description: A field to order by, or `-` and a field for falling values.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - md
          - tex
        required: false
      summary: Rank the words by how much they differ, with a test and the senses that a group lacks
      tags:
      - contrasts
      operationId: show_contrast_words
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/markdown: {}
            application/x-tex: {}
            application/json:
              schema:
                $ref: '#/components/schemas/ContrastWords'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/contrasts/{contrast_id}/shares:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: order
        description: A field to order by, or `-` and a field for falling values.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - md
          - tex
        required: false
      summary: List the share of each sense for each value, with its interval, its rate and what it rests on
      tags:
      - contrasts
      operationId: show_contrast_shares
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/markdown: {}
            application/x-tex: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Shares'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/contrasts/{contrast_id}/sample:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: size
        description: Lines of each word and value. A larger size adds to a smaller.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: format
        description: A file holds all items. labelstudio gives tasks.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - labelstudio
        required: false
      summary: Draw random lines of each word and value, whose labels correct the shares
      description: 'Send their labels to the dataset, and the contrast takes them in. Files omit the variable, so
        as to sway

        no one.'
      tags:
      - contrasts
      operationId: show_contrast_sample
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                anyOf:
                - type: object
                  properties:
                    items:
                      type: array
                      items:
                        $ref: '#/components/schemas/ContrastSampleLine'
                    total:
                      type: integer
                  required:
                  - items
                  - total
                - type: array
                  items:
                    type: object
                    properties:
                      data:
                        type: object
                        additionalProperties: {}
                    required:
                    - data
                  description: With format=labelstudio.
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/contrasts/{contrast_id}/lines:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: sense
        description: Only this sense or cluster.
        schema:
          type: string
        required: false
      - in: query
        name: value
        description: Only this value or bin.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: A file holds all items.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
        required: false
      summary: List the lines behind the shares, each with its group and its label or prediction
      tags:
      - contrasts
      operationId: show_contrast_lines
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/ContrastLine'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/contrasts/{contrast_id}/plot:
    get:
      parameters:
      - in: query
        name: lemma
        description: Only this word.
        schema:
          type: string
        required: false
      - in: query
        name: format
        description: svg shows one word. html has the ranking, and every word's plot.
        schema:
          type: string
          default: svg
          enum:
          - svg
          - html
        required: false
      - in: query
        name: kind
        description: auto draws lines over three or more numbers or dates, and else bars.
        schema:
          type: string
          default: auto
          enum:
          - auto
          - bars
          - lines
        required: false
      summary: Plot the shares with their intervals, as bars or over time
      tags:
      - contrasts
      operationId: show_contrast_plot
      responses:
        '200':
          description: OK
          content:
            image/svg+xml: {}
            text/html: {}
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/contrasts/{contrast_id}/methods:
    get:
      summary: Get a methods paragraph for what was done, and BibTeX for what it cites
      tags:
      - contrasts
      operationId: show_contrast_methods
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MethodsParagraph'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: contrast_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/datasets/{dataset_id}/groups:
    get:
      parameters:
      - in: query
        name: by
        description: The variable.
        schema:
          type: string
        required: true
      - in: query
        name: bins
        description: As for a contrast. Put commas between the numbers or dates at which bins start.
        schema:
          type: string
        required: false
      summary: List the groups that a contrast would compare
      tags:
      - groups
      operationId: show_groups
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Groups'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/scans:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: dataset
        description: Only this dataset's.
        schema:
          type: string
        required: false
      - in: query
        name: status
        description: Only those in this state.
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        required: false
      summary: List scans, newest first
      tags:
      - scans
      operationId: show_scans
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Scan'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    post:
      summary: Start a scan, `by` a variable or `against` a dictionary
      description: Poll the `Location` until `status` is final. Its `candidates` and `words` can be read meanwhile.
      tags:
      - scans
      operationId: create_scan
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scan'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ScanForm'
          application/json:
            schema:
              $ref: '#/components/schemas/ScanSpec'
            example:
              corpus: 4f1c0a9e2b7d6c35
              by: year
              bins:
              - 1900
  /v1/scans/{scan_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: Answer as soon as the job ends, or after so many seconds (at most 600).
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      summary: Poll the scan, or wait for it
      description: Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
      tags:
      - scans
      operationId: show_scan
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scan'
        '304':
          description: Not Modified
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: scan_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
    delete:
      summary: Delete the scan and its results, stopping it if it runs
      tags:
      - scans
      operationId: remove_scan
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/scans/{scan_id}/cancel:
    post:
      summary: Cancel the scan, keeping the results so far
      tags:
      - scans
      operationId: cancel_scan
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scan'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: scan_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/scans/{scan_id}/retry:
    post:
      summary: Run again what failed or was cancelled, keeping all other results
      tags:
      - scans
      operationId: retry_scan
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scan'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: scan_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/scans/{scan_id}/words:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: dismissed
        description: List what was dismissed too.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: format
        description: A file holds all leads.
        schema:
          type: string
          default: json
          enum:
          - json
          - csv
          - tsv
          - xlsx
          - html
        required: false
      summary: List the leads so far, the best first
      description: No person has checked them, so they are not findings.
      tags:
      - scans
      operationId: show_leads
      responses:
        '200':
          description: OK
          content:
            text/csv: {}
            text/tab-separated-values: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/html: {}
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Lead'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: scan_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/scans/{scan_id}/candidates:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      summary: List the words in the order in which they are read, with what came of each
      tags:
      - scans
      operationId: show_candidates
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Candidate'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: scan_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/scans/{scan_id}/unlisted:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      summary: List the frequent words that have no entry in the dictionary
      tags:
      - scans
      operationId: show_unlisted
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Unlisted'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: scan_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/scans/{scan_id}/decisions:
    post:
      summary: Accept or dismiss a lead
      description: 'Accepting makes a dataset of the lines that were read, and proposes the lead''s senses for it.
        A contrast

        of that dataset can check a difference. Later scans of the corpus remember the decision.'
      tags:
      - scans
      operationId: decide_lead
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decided'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Decision'
            example:
              lemma: power
              decision: accepted
    parameters:
    - in: path
      name: scan_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/labelstudio/config:
    get:
      parameters:
      - in: query
        name: kind
        description: Labels on the target, or one choice for each task.
        schema:
          type: string
          default: spans
          enum:
          - spans
          - choices
        required: false
      - in: query
        name: lemma
        description: Only this word's senses.
        schema:
          type: string
        required: false
      - in: query
        name: senses
        description: More senses to offer, separated by commas.
        schema:
          type: string
        required: false
      summary: Get a labelling config with the dataset's senses, for the tasks of `format=labelstudio`
      tags:
      - label-studio
      operationId: label_studio_config
      responses:
        '200':
          description: OK
          content:
            application/xml: {}
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/labelstudio/health:
    get:
      summary: Answer Label Studio's health check
      tags:
      - label-studio
      operationId: label_studio_health
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackendHealth'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/labelstudio/setup:
    post:
      summary: Check a project's labelling config. `model_version` changes with every label
      tags:
      - label-studio
      operationId: label_studio_setup
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackendHealth'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BackendSetup'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/labelstudio/predict:
    post:
      summary: Predict for tasks
      description: A task that was not reached in time gets an empty result under another version, so it is asked
        again.
      tags:
      - label-studio
      operationId: label_studio_predict
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackendResults'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BackendTasks'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/taggers/{tagger_id}/labelstudio/webhook:
    post:
      summary: Learn from annotations that were created, updated or deleted, alone or with their tasks
      description: 'A label for one of the dataset''s lines goes to its log. Any other line of a known word becomes
        one of the

        tagger''s `examples`. START_TRAINING finds nothing left to learn, and other actions are ignored.'
      tags:
      - label-studio
      operationId: label_studio_webhook
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Learned'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BackendEvent'
    parameters:
    - in: path
      name: tagger_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /v1/inception/{secret}/predict:
    post:
      summary: Find the tagger's words in a document, and suggest their senses
      description: Targets that are not reached in time get no suggestion. The next request goes on with those.
      tags:
      - inception
      operationId: inception_predict
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecommendedDocument'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecommenderQuestion'
    parameters:
    - in: path
      name: secret
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inception/{secret}/train:
    post:
      summary: Queue documents to learn from
      description: 'INCEpTION never sends a request again, so the latest replaces any of the same user''s that still
        waits.

        A document of that user''s that it lacks is unlearned.'
      tags:
      - inception
      operationId: inception_train
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecommenderLesson'
    parameters:
    - in: path
      name: secret
      required: true
      schema:
        type: string
        minLength: 1
  /v1/keys:
    post:
      summary: Issue a read-only key, or one that lets annotation tools use one tagger
      description: The reply is the only place where the `key` is shown. Revoking your own key revokes those that
        it issued.
      tags:
      - keys
      operationId: issue_key
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedKey'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewKey'
            example:
              name: dashboard
    get:
      parameters:
      - in: query
        name: limit
        description: The most items to return. File formats ignore it.
        schema:
          type: integer
          default: 10000
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: offset
        description: Items to skip.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      summary: List the keys that reach your data, oldest first
      tags:
      - keys
      operationId: show_keys
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Key'
                  total:
                    type: integer
                required:
                - items
                - total
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/keys/{key_id}:
    delete:
      summary: Revoke a key that was issued here. Others are revoked with `senseline keys revoke`
      tags:
      - keys
      operationId: revoke_issued_key
      responses:
        '204':
          description: No Content
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
    parameters:
    - in: path
      name: key_id
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{16}$
  /healthz:
    get:
      summary: Ask whether the API is alive
      tags:
      - service
      operationId: health
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /readyz:
    get:
      summary: Ask whether the database, the broker and a worker answer
      tags:
      - service
      operationId: readiness
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /metrics:
    get:
      summary: Get the queue's depth, unit times and failures, for Prometheus
      tags:
      - service
      operationId: prometheus
      responses:
        '200':
          description: OK
          content:
            text/plain: {}
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
  /v1/methods:
    get:
      summary: List the models, weightings, algorithms, measures, presets and formats, with their options
      tags:
      - service
      operationId: show_methods
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Methods'
        '414':
          $ref: '#/components/responses/TooLong'
        default:
          $ref: '#/components/responses/Problem'
tags:
- name: datasets
  description: Concordance lines
- name: labels
  description: The label log
- name: senses
  description: The inventory of senses
- name: agreement
  description: Annotators compared
- name: corpora
  description: Texts, indexed once
- name: experiments
  description: Grids of runs
- name: metrics
  description: Scores of runs
- name: paper
  description: Tables and methods for a paper
- name: assignments
  description: Lines in clusters
- name: separability
  description: Scores of models
- name: analysis
  description: Which run wins
- name: explore
  description: Inside a model
- name: projections
  description: The jobs behind plots
- name: sampling
  description: Purity from a sample
- name: taggers
  description: Label a few, get the rest
- name: inductions
  description: Proposing senses for a dataset's words
- name: entries
  description: Drafts of dictionary entries
- name: editing
  description: Editing a word's senses
- name: lines
  description: 'Lines with their senses: all, those to label, and those to check'
- name: contrasts
  description: Which senses vary, or have changed
- name: groups
  description: The groups of a variable
- name: scans
  description: Leads from a corpus's whole vocabulary
- name: label-studio
  description: Label Studio's ML backend
- name: inception
  description: INCEpTION's recommender
- name: keys
  description: Keys for dashboards and tools
- name: service
  description: Health and methods
openapi: 3.1.0
components:
  schemas:
    Error:
      type: object
      properties:
        code:
          type: integer
          description: Error code
        status:
          type: string
          description: Error name
        message:
          type: string
          description: Error message
        errors:
          type: object
          description: Errors
          additionalProperties: {}
      additionalProperties: false
    PaginationMetadata:
      type: object
      properties:
        total:
          type: integer
          description: Total number of items.
        total_pages:
          type: integer
          description: Total number of pages.
        first_page:
          type: integer
          description: First available page number.
        last_page:
          type: integer
          description: Last available page number.
        page:
          type: integer
          description: Current page number.
        previous_page:
          type: integer
          description: Previous page number.
        next_page:
          type: integer
          description: Next page number.
      additionalProperties: false
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
        detail:
          type: string
        field:
          type: string
        line:
          type: integer
        choices:
          type: array
          items: {}
        faults:
          type: array
          description: Each faulty row of a file.
          items:
            type: object
            properties:
              place:
                type: string
              reason:
                type: string
            required:
            - place
            - reason
      required:
      - code
      - detail
      - status
      - title
      - type
    Upload:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: Repeat the field for several files, which are read as a folder's.
        key:
          type: string
          format: binary
          description: A key file with the gold senses.
        labels:
          type: array
          description: Key files. Each becomes a variable named by its stem.
          items:
            type: string
            format: binary
        name:
          anyOf:
          - type: string
          - type: 'null'
          description: The default is the file's name.
        language:
          anyOf:
          - type: string
          - type: 'null'
          description: A name or an ISO 639 code, such as English or en. It selects the lemmatiser.
        encoding:
          anyOf:
          - type: string
          - type: 'null'
          description: Such as utf-8, cp1250 or iso-8859-2. Detected if left out.
        format:
          anyOf:
          - type: string
            enum:
            - pdf
            - docx
            - odt
            - epub
            - xlsx
            - ods
            - zip
            - html
            - subtitles
            - labelstudio
            - prodigy
            - doccano
            - kontext-jsonl
            - json
            - webanno
            - conllu
            - concordance-xml
            - semcor
            - all-words
            - senseval
            - semeval2010
            - ccl
            - cosmas
            - cqp
            - kontext-text
            - xml
            - vertical
            - text
            - csv
            - tsv
          - type: 'null'
          description: Recognised from the content if left out.
        majority:
          anyOf:
          - type: string
          - type: 'null'
          description: Variables, separated by commas. The sense is the label that most of them give.
        deduplicate:
          default: false
          type: boolean
          description: Keep only the first of identical lines.
        skip_bad_rows:
          default: false
          type: boolean
          description: Leave out faulty rows, with a warning, in place of refusing the file.
        sample:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000
          - type: 'null'
          description: Keep at most so many lines of each word, drawn at random.
        sample_seed:
          default: 0
          type: integer
          minimum: 0
          maximum: 4294967295
          description: The same seed draws the same sample.
        lemmas:
          anyOf:
          - type: string
          - type: 'null'
          description: 'The words to study, separated by commas. Running text needs it. Default: all that the file
            marks.'
        forms:
          anyOf:
          - type: string
          - type: 'null'
          description: 'Forms to take in place of the lemmatiser''s, or to drop from or add to those: `lie: lies
            lay lain; bank: bank*; bear: -bore +bare`.'
        sentences:
          default: 1
          type: integer
          minimum: 0
          maximum: 10
          description: 'Running text: how many sentences of its paragraph a line has on each side of the target''s
            own.'
        sheet:
          anyOf:
          - type: string
          - type: 'null'
          description: 'Its name or number. Default: the first with a header, and all with its columns.'
        header:
          anyOf:
          - anyOf:
            - type: string
              enum:
              - none
            - type: integer
              minimum: 1
              maximum: 10000
          - type: 'null'
          description: The number of the row that names the columns, from 1, or none. Detected if left out.
        id_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for `id`, or - for none.
        lemma_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for `lemma`, or - for none.
        sense_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for `sense`, or - for none.
        left_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for `left`, or - for none.
        target_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for `target`, or - for none.
        right_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for `right`, or - for none.
        text_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for whole passages, or - for none.
        offsets_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for the target's place in a passage, such as 95:100, or
            - for none.
        group:
          default: auto
          type: string
          enum:
          - auto
          - concordance
          - lemma
          description: 'Where the file names no lemmas: all lines are one word, or each lemmatised target is. auto
            finds several words where a few, with many lines each, make up the file.'
        marks:
          anyOf:
          - type: string
          - type: 'null'
          description: The two marks around a target, such as `** **`. Detected if left out.
        sense_field:
          anyOf:
          - type: string
          - type: 'null'
          description: 'What holds the sense. CoNLL-U: a key of MISC, or a column. Vertical: a column''s name or
            number. WebAnno: a layer or feature. Label Studio: a control.'
        columns:
          anyOf:
          - type: string
          - type: 'null'
          description: 'Vertical: its columns, such as word,tag,lemma. Detected if left out.'
        delimiter:
          anyOf:
          - type: string
            enum:
            - tab
            - comma
            - semicolon
            - bar
          - type: 'null'
          description: What separates cells. Detected if left out.
        quoting:
          anyOf:
          - type: string
            enum:
            - csv
            - none
          - type: 'null'
          description: Whether quote marks wrap cells. Detected if left out.
      required:
      - file
      additionalProperties: false
    NewOccurrence:
      type: object
      properties:
        id:
          type: string
        lemma:
          type: string
        sense:
          type:
          - string
          - 'null'
        left:
          type: string
        target:
          type: string
        right:
          type: string
        variables:
          type: object
          additionalProperties:
            type: string
        text:
          type: string
        start:
          type: integer
        end:
          type: integer
        left_lemma:
          type: string
        left_pos:
          type: string
        left_path:
          type: string
        right_lemma:
          type: string
        right_pos:
          type: string
        right_path:
          type: string
        vector:
          anyOf:
          - type: array
            items:
              type: number
          - type: object
            additionalProperties:
              type: number
      required:
      - lemma
      additionalProperties: false
    NewDataset:
      type: object
      properties:
        name:
          anyOf:
          - type: string
          - type: 'null'
          description: The default has the words and the corpus's name.
        lemmas:
          anyOf:
          - type: array
            items:
              type: string
          - type: string
        forms:
          anyOf:
          - type: string
          - type: 'null'
          description: 'Forms to take in place of the lemmatiser''s, or to drop from or add to those: `lie: lies
            lay lain; bank: bank*; bear: -bore +bare`.'
        sentences:
          default: 1
          type: integer
          minimum: 0
          maximum: 10
          description: 'Running text: how many sentences of its paragraph a line has on each side of the target''s
            own.'
        sample:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000
          - type: 'null'
          description: Keep at most so many lines of each word, drawn at random.
        sample_seed:
          default: 0
          type: integer
          minimum: 0
          maximum: 4294967295
          description: The same seed draws the same sample.
        sample_by:
          anyOf:
          - type: string
          - type: 'null'
          description: Divide `sample` equally among this variable's values, or its `bins`.
        occurrences:
          type: array
          description: With these go only `name` and `language`.
          items:
            $ref: '#/components/schemas/NewOccurrence'
        language:
          type: string
        corpus:
          type: string
          description: In place of `occurrences`, the id of a corpus in which to find `lemmas`.
        bins:
          description: Of `sample_by`, as in a contrast.
          anyOf:
          - type: string
          - type: integer
          - type: array
            items:
              anyOf:
              - type: number
              - type: string
      additionalProperties: false
    Dataset:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        name:
          type: string
        language:
          type:
          - string
          - 'null'
        format:
          type: string
        encoding:
          type:
          - string
          - 'null'
        n_occurrences:
          type: integer
        words:
          type: array
          items:
            type: object
            properties:
              lemma:
                type: string
              n_occurrences:
                type: integer
              senses:
                type: object
                additionalProperties:
                  type: integer
            required:
            - lemma
            - n_occurrences
            - senses
        variables:
          type: array
          items:
            type: string
        columns:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              role:
                type: string
            required:
            - name
            - role
        header:
          description: 'A table''s header: the row''s number, or none.'
          anyOf:
          - type: integer
          - type:
            - string
            - 'null'
        forms:
          type: array
          description: 'Where `lemmas` were searched for: how often each form was taken, and similar words that
            were not.'
          items:
            type: object
            properties:
              lemma:
                type: string
              counted:
                type: object
                additionalProperties:
                  type: integer
              not_counted:
                type: object
                additionalProperties:
                  type: integer
            required:
            - counted
            - lemma
            - not_counted
        contents:
          type: array
          description: 'What the lines carry: text, lemma, pos, path, vector.'
          items:
            type: string
        id:
          type: string
        created_at:
          type: string
          format: date-time
        version:
          type: integer
        corpus:
          type:
          - string
          - 'null'
          description: The one that it was cut from, which may be deleted by now.
      required:
      - columns
      - contents
      - corpus
      - created_at
      - encoding
      - format
      - forms
      - header
      - id
      - language
      - n_occurrences
      - name
      - variables
      - version
      - warning_codes
      - warnings
      - words
    Occurrence:
      type: object
      properties:
        id:
          type: string
        sense:
          type:
          - string
          - 'null'
        labelled_by:
          type: string
          description: The annotator who gave the sense, if one did.
        left:
          type: string
        target:
          type: string
        right:
          type: string
        lemma:
          type: string
        variables:
          type: object
          additionalProperties:
            type: string
        left_lemma:
          type: string
        left_pos:
          type: string
        left_path:
          type: string
        right_lemma:
          type: string
        right_pos:
          type: string
        right_path:
          type: string
        vector:
          anyOf:
          - type: array
            items:
              type: number
          - type: object
            additionalProperties:
              type: number
      required:
      - id
      - left
      - lemma
      - right
      - sense
      - target
      - variables
    Preview:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        name:
          type: string
        language:
          type:
          - string
          - 'null'
        format:
          type: string
        encoding:
          type:
          - string
          - 'null'
        n_occurrences:
          type: integer
        words:
          type: array
          items:
            type: object
            properties:
              lemma:
                type: string
              n_occurrences:
                type: integer
              senses:
                type: object
                additionalProperties:
                  type: integer
            required:
            - lemma
            - n_occurrences
            - senses
        variables:
          type: array
          items:
            type: string
        columns:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              role:
                type: string
            required:
            - name
            - role
        header:
          description: 'A table''s header: the row''s number, or none.'
          anyOf:
          - type: integer
          - type:
            - string
            - 'null'
        forms:
          type: array
          description: 'Where `lemmas` were searched for: how often each form was taken, and similar words that
            were not.'
          items:
            type: object
            properties:
              lemma:
                type: string
              counted:
                type: object
                additionalProperties:
                  type: integer
              not_counted:
                type: object
                additionalProperties:
                  type: integer
            required:
            - counted
            - lemma
            - not_counted
        contents:
          type: array
          description: 'What the lines carry: text, lemma, pos, path, vector.'
          items:
            type: string
        occurrences:
          type: array
          items:
            $ref: '#/components/schemas/Occurrence'
        left_out:
          type: array
          items:
            type: object
            properties:
              place:
                type: string
              reason:
                type: string
            required:
            - place
            - reason
      required:
      - columns
      - contents
      - encoding
      - format
      - forms
      - header
      - language
      - left_out
      - n_occurrences
      - name
      - occurrences
      - variables
      - warning_codes
      - warnings
      - words
    Name:
      type: object
      properties:
        name:
          type: string
          minLength: 1
      required:
      - name
      additionalProperties: false
    LineIds:
      type: object
      properties:
        ids:
          type: array
          items:
            type: string
      required:
      - ids
      additionalProperties: false
    NewLabels:
      type: object
      properties:
        labels:
          type: array
          minItems: 1
          maxItems: 50000
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              previous:
                type:
                - string
                - 'null'
              lemma:
                type:
                - string
                - 'null'
                description: The line's, as its annotator saw it.
              left:
                type:
                - string
                - 'null'
                description: The line's, as its annotator saw it.
              target:
                type:
                - string
                - 'null'
                description: The line's, as its annotator saw it.
              right:
                type:
                - string
                - 'null'
                description: The line's, as its annotator saw it.
            required:
            - id
            - sense
            additionalProperties: false
        annotator:
          type: string
        independent:
          type: boolean
          description: They are the annotator's own view, and change no line's sense.
        dataset_version:
          type: integer
          description: The one that you saw. A sense renamed since gets them under its new name.
        keep:
          type: array
          description: The ids of proposed senses to keep, such as those that the lines leave.
          items:
            type: string
      required:
      - labels
      additionalProperties: false
    LabelsAdded:
      type: object
      properties:
        version:
          type: integer
        n_labels:
          type: integer
        replaced:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              previous:
                type: string
            required:
            - id
            - previous
            - sense
      required:
      - n_labels
      - replaced
      - version
    LogEntry:
      type: object
      properties:
        version:
          type: integer
        id:
          type: string
        lemma:
          type: string
        sense:
          type:
          - string
          - 'null'
        previous:
          type:
          - string
          - 'null'
        annotator:
          type:
          - string
          - 'null'
        kind:
          type: string
          enum:
          - label
          - independent
          - withdrawal
          - adjudication
          - rename
          - undo
        created_at:
          type: string
          format: date-time
      required:
      - annotator
      - created_at
      - id
      - kind
      - lemma
      - previous
      - sense
      - version
    Change:
      type: object
      properties:
        version:
          type: integer
        first:
          type: integer
          description: The version of its first entry in the label log.
        kind:
          type: string
          enum:
          - labels
          - senses
          - rename
          - undo
        annotator:
          type:
          - string
          - 'null'
        undone:
          type: boolean
        renaming:
          type:
          - object
          - 'null'
          properties:
            lemma:
              type: string
            to:
              type: string
            from:
              type: array
              items:
                type: string
          required:
          - from
          - lemma
          - to
        request:
          type:
          - string
          - 'null'
          description: Its Idempotency-Key. Another change with the same one gets 409.
        created_at:
          type: string
          format: date-time
      required:
      - annotator
      - created_at
      - first
      - kind
      - renaming
      - request
      - undone
      - version
    Undo:
      type: object
      properties:
        annotator:
          type: string
        version:
          type: integer
          description: 'That of the change''s reply. Default: the annotator''s latest change.'
      additionalProperties: false
    Undone:
      type: object
      properties:
        version:
          type: integer
        n_lines:
          type: integer
          description: Those whose sense changed.
        undone:
          type: integer
          description: The version of the change that was undone.
      required:
      - n_lines
      - undone
      - version
    SensesForm:
      type: object
      properties:
        file:
          type: string
          format: binary
        encoding:
          anyOf:
          - type: string
          - type: 'null'
          description: Detected if left out.
        annotator:
          anyOf:
          - type: string
          - type: 'null'
          description: Who makes the change, and can undo it.
      required:
      - file
      additionalProperties: false
    NewSenses:
      type: object
      properties:
        senses:
          type: array
          minItems: 1
          maxItems: 50000
          items:
            type: object
            properties:
              lemma:
                type: string
                description: Needed if the dataset has several words.
              sense:
                type: string
              definition:
                type:
                - string
                - 'null'
              parent:
                type:
                - string
                - 'null'
            required:
            - sense
            additionalProperties: false
        annotator:
          type: string
        dataset_version:
          type: integer
          description: The one that you saw. Replacing a definition given since gets 409.
      required:
      - senses
      additionalProperties: false
    SensesAdded:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        version:
          type: integer
        n_senses:
          type: integer
          description: In the whole inventory.
      required:
      - n_senses
      - version
      - warning_codes
      - warnings
    Senses:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              lemma:
                type: string
              sense:
                type: string
              definition:
                type:
                - string
                - 'null'
              parent:
                type:
                - string
                - 'null'
              n_lines:
                type: integer
                description: Those with this very sense, not counting its children's.
              in_inventory:
                type: boolean
            required:
            - definition
            - id
            - in_inventory
            - lemma
            - n_lines
            - parent
            - sense
        total:
          type: integer
        dataset_version:
          type: integer
      required:
      - dataset_version
      - items
      - total
    Rename:
      type: object
      properties:
        annotator:
          type: string
        lemma:
          type: string
        from:
          type: array
          minItems: 1
          items:
            type: string
        to:
          type: string
      required:
      - from
      - lemma
      - to
      additionalProperties: false
    Changed:
      type: object
      properties:
        version:
          type: integer
        n_lines:
          type: integer
          description: Those whose sense changed.
      required:
      - n_lines
      - version
    Agreement:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        items:
          type: array
          items:
            type: object
            properties:
              n_lines:
                type: integer
                description: Those with two labels or more.
              n_disputed:
                type: integer
              observed:
                type:
                - number
                - 'null'
              cohen_kappa:
                type:
                - number
                - 'null'
              fleiss_kappa:
                type:
                - number
                - 'null'
              krippendorff_alpha:
                type:
                - number
                - 'null'
              pairs:
                type: array
                items:
                  type: object
                  properties:
                    between:
                      type: array
                      items:
                        type: string
                    cohen_kappa:
                      type:
                      - number
                      - 'null'
                    confusion:
                      type: array
                      items:
                        type: object
                        properties:
                          labels:
                            type: array
                            items:
                              type: string
                          lines:
                            type: integer
                        required:
                        - labels
                        - lines
                  required:
                  - between
                  - cohen_kappa
              lemma:
                type: string
            required:
            - cohen_kappa
            - fleiss_kappa
            - krippendorff_alpha
            - lemma
            - n_disputed
            - n_lines
            - observed
            - pairs
        total:
          type: integer
        overall:
          type: object
          properties:
            n_lines:
              type: integer
              description: Those with two labels or more.
            n_disputed:
              type: integer
            observed:
              type:
              - number
              - 'null'
            cohen_kappa:
              type:
              - number
              - 'null'
            fleiss_kappa:
              type:
              - number
              - 'null'
            krippendorff_alpha:
              type:
              - number
              - 'null'
            pairs:
              type: array
              items:
                type: object
                properties:
                  between:
                    type: array
                    items:
                      type: string
                  cohen_kappa:
                    type:
                    - number
                    - 'null'
                  confusion:
                    type: array
                    items:
                      type: object
                      properties:
                        labels:
                          type: array
                          items:
                            type: string
                        lines:
                          type: integer
                      required:
                      - labels
                      - lines
                required:
                - between
                - cohen_kappa
          required:
          - cohen_kappa
          - fleiss_kappa
          - krippendorff_alpha
          - n_disputed
          - n_lines
          - observed
          - pairs
      required:
      - items
      - overall
      - total
      - warning_codes
      - warnings
    Adjudicate:
      type: object
      properties:
        between:
          type: array
          items:
            type: string
        annotator:
          type: string
      required:
      - between
      additionalProperties: false
    Adjudicated:
      type: object
      properties:
        version:
          type: integer
        n_lines:
          type: integer
          description: Those whose sense changed.
        n_unsettled:
          type: integer
          description: Disputed lines that still have no sense.
      required:
      - n_lines
      - n_unsettled
      - version
    Corpus:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        dataset:
          type:
          - string
          - 'null'
        dataset_version:
          type:
          - integer
          - 'null'
          description: The version of the labels behind its results.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        stage:
          type:
          - string
          - 'null'
        message:
          type:
          - string
          - 'null'
          description: What it is doing while it runs, for people to read.
        progress:
          type: object
          properties:
            done:
              type: integer
            total:
              type: integer
          required:
          - done
          - total
        seconds_left:
          type:
          - number
          - 'null'
          description: An estimate, as of the last progress.
        spec:
          type: object
          description: With the defaults filled in and any preset resolved.
          additionalProperties: {}
        versions:
          type: object
          additionalProperties: {}
        error:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        language:
          type:
          - string
          - 'null'
        format:
          type:
          - string
          - 'null'
        n_tokens:
          type:
          - integer
          - 'null'
        n_words:
          type:
          - integer
          - 'null'
        n_documents:
          type:
          - integer
          - 'null'
          description: Null where it serves only as a background.
        variables:
          type: array
          description: Those of its documents.
          items:
            type: object
            properties:
              name:
                type: string
              n_values:
                type: integer
            required:
            - n_values
            - name
        dimensions:
          type:
          - integer
          - 'null'
          description: Of word vectors.
      required:
      - created_at
      - dataset
      - dataset_version
      - dimensions
      - error
      - finished_at
      - format
      - id
      - language
      - message
      - n_documents
      - n_tokens
      - n_words
      - name
      - progress
      - seconds_left
      - spec
      - stage
      - started_at
      - status
      - variables
      - versions
      - warning_codes
      - warnings
    CorpusUpload:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: Repeat the field for several files, which are read as a folder's.
        name:
          anyOf:
          - type: string
          - type: 'null'
          description: The default is the file's name.
        language:
          anyOf:
          - type: string
          - type: 'null'
          description: A name or an ISO 639 code, such as English or en. It selects the lemmatiser.
        encoding:
          anyOf:
          - type: string
          - type: 'null'
          description: Such as utf-8, cp1250 or iso-8859-2. Detected if left out.
        skip_bad_rows:
          default: false
          type: boolean
          description: Leave out faulty rows, with a warning, in place of refusing the file.
        sheet:
          anyOf:
          - type: string
          - type: 'null'
          description: 'Its name or number. Default: the first with a header, and all with its columns.'
        header:
          anyOf:
          - anyOf:
            - type: string
              enum:
              - none
            - type: integer
              minimum: 1
              maximum: 10000
          - type: 'null'
          description: The number of the row that names the columns, from 1, or none. Detected if left out.
        text_column:
          anyOf:
          - type: string
          - type: 'null'
          description: The name or number of the column for whole passages, or - for none.
        delimiter:
          anyOf:
          - type: string
            enum:
            - tab
            - comma
            - semicolon
            - bar
          - type: 'null'
          description: What separates cells. Detected if left out.
        quoting:
          anyOf:
          - type: string
            enum:
            - csv
            - none
          - type: 'null'
          description: Whether quote marks wrap cells. Detected if left out.
        format:
          anyOf:
          - type: string
            enum:
            - text
            - conllu
            - vertical
            - word2vec
          - type: 'null'
          description: Recognised if left out.
        columns:
          anyOf:
          - type: string
          - type: 'null'
          description: 'Vertical: its columns, such as word,tag,lemma. Detected if left out.'
      required:
      - file
      additionalProperties: false
    CorpusWord:
      type: object
      properties:
        lemma:
          type: string
        frequency:
          type: integer
          description: A token that two lemmas could have counts here for the likelier one.
        per_million:
          type: number
        n_documents:
          type: integer
      required:
      - frequency
      - lemma
      - n_documents
      - per_million
    Job:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        dataset:
          type:
          - string
          - 'null'
        dataset_version:
          type:
          - integer
          - 'null'
          description: The version of the labels behind its results.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        stage:
          type:
          - string
          - 'null'
        message:
          type:
          - string
          - 'null'
          description: What it is doing while it runs, for people to read.
        progress:
          type: object
          properties:
            done:
              type: integer
            total:
              type: integer
          required:
          - done
          - total
        seconds_left:
          type:
          - number
          - 'null'
          description: An estimate, as of the last progress.
        spec:
          type: object
          description: With the defaults filled in and any preset resolved.
          additionalProperties: {}
        versions:
          type: object
          additionalProperties: {}
        error:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - created_at
      - dataset
      - dataset_version
      - error
      - finished_at
      - id
      - message
      - name
      - progress
      - seconds_left
      - spec
      - stage
      - started_at
      - status
      - versions
      - warning_codes
      - warnings
    Model:
      anyOf:
      - title: bow
        description: The base forms around the target, each with its part of speech.
        type: object
        properties:
          type:
            type: string
            enum:
            - bow
          weighting:
            default: pmi
            description: How counts become weights.
            anyOf:
            - type: string
              enum:
              - none
              - binary
              - tfidf
              - logent
              - lsa
              - lin_cos
              - pmi
              - rwf_lin
              - rwf_pmi
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - none
                - binary
                - tfidf
                - logent
                - lsa
                - lin_cos
                - pmi
                - rwf_lin
                - rwf_pmi
          rwf_size:
            default: 20
            description: The features of a line that a rank weighting keeps. Ties at the cut all stay.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          window:
            default: 20
            description: Tokens on each side.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          left:
            description: Tokens on the left, in place of `window`.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 0
                maximum: 1000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 0
                  maximum: 1000
                - type: 'null'
          right:
            description: Likewise on the right.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 0
                maximum: 1000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 0
                  maximum: 1000
                - type: 'null'
          sentence:
            default: false
            description: Stay within the target's sentence.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          dependency:
            description: 'In place of a window: words up to so many steps away.'
            anyOf:
            - anyOf:
              - type: integer
                minimum: 1
                maximum: 4
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 1
                  maximum: 4
                - type: 'null'
          relations:
            description: Only paths made of these relations, of one step unless `dependency` allows more. `>obj`
              is the target's object, `<obj` the word whose object it is, and `obj` either.
            anyOf:
            - anyOf:
              - type: array
                items:
                  type: string
                minItems: 1
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: array
                  items:
                    type: string
                  minItems: 1
                - type: 'null'
          pos:
            description: Only these tags, or the classes noun, verb, adjective, adverb.
            anyOf:
            - anyOf:
              - type: array
                items:
                  type: string
                minItems: 1
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: array
                  items:
                    type: string
                  minItems: 1
                - type: 'null'
          function_words:
            default: true
            description: Keep function words. They are told by their tags, or else by a list.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          punctuation:
            default: false
            description: Count punctuation marks as words.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          analyser:
            default: auto
            description: 'What finds base forms where the file has none. auto: morfeusz for Polish if the extra
              `polish` is installed, else simplemma. none: lower-cased forms. spacy: an installed pipeline, which
              also gives tags and dependencies, and replaces the file''s analyses.'
            anyOf:
            - type: string
              enum:
              - auto
              - simplemma
              - morfeusz
              - spacy
              - none
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - auto
                - simplemma
                - morfeusz
                - spacy
                - none
          min_df:
            default: 1
            description: Drop features that fewer of the word's lines have.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000000
          decay:
            default: none
            description: Weigh a word d tokens away by 1, 1/√d or 1/d.
            anyOf:
            - type: string
              enum:
              - none
              - sqrt
              - inverse
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - none
                - sqrt
                - inverse
          positional:
            default: 0
            description: Words this near also count as features with their place.
            anyOf:
            - type: integer
              minimum: 0
              maximum: 10
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 0
                maximum: 10
          bigrams:
            default: false
            description: Two adjacent context words also count as one feature.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          form:
            default: 0.0
            description: The share of the cosine that the target's own written form gets.
            anyOf:
            - type: number
              minimum: 0
              maximum: 1
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 1
          svd:
            description: Reduce the word's matrix to so many dimensions.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 1
                maximum: 1000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 1
                  maximum: 1000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: second_order
        description: 'The sum of the context words'' own vectors: their PPMI in a background, or uploaded word vectors.'
        type: object
        properties:
          type:
            type: string
            enum:
            - second_order
          weighting:
            default: none
            description: How counts become weights.
            anyOf:
            - type: string
              enum:
              - none
              - binary
              - tfidf
              - logent
              - lsa
              - lin_cos
              - pmi
              - rwf_lin
              - rwf_pmi
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - none
                - binary
                - tfidf
                - logent
                - lsa
                - lin_cos
                - pmi
                - rwf_lin
                - rwf_pmi
          rwf_size:
            default: 20
            description: The features of a line that a rank weighting keeps. Ties at the cut all stay.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          window:
            default: 20
            description: Tokens on each side.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          left:
            description: Tokens on the left, in place of `window`.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 0
                maximum: 1000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 0
                  maximum: 1000
                - type: 'null'
          right:
            description: Likewise on the right.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 0
                maximum: 1000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 0
                  maximum: 1000
                - type: 'null'
          sentence:
            default: false
            description: Stay within the target's sentence.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          dependency:
            description: 'In place of a window: words up to so many steps away.'
            anyOf:
            - anyOf:
              - type: integer
                minimum: 1
                maximum: 4
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 1
                  maximum: 4
                - type: 'null'
          relations:
            description: Only paths made of these relations, of one step unless `dependency` allows more. `>obj`
              is the target's object, `<obj` the word whose object it is, and `obj` either.
            anyOf:
            - anyOf:
              - type: array
                items:
                  type: string
                minItems: 1
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: array
                  items:
                    type: string
                  minItems: 1
                - type: 'null'
          pos:
            description: Only these tags, or the classes noun, verb, adjective, adverb.
            anyOf:
            - anyOf:
              - type: array
                items:
                  type: string
                minItems: 1
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: array
                  items:
                    type: string
                  minItems: 1
                - type: 'null'
          function_words:
            default: true
            description: Keep function words. They are told by their tags, or else by a list.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          punctuation:
            default: false
            description: Count punctuation marks as words.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          analyser:
            default: auto
            description: 'What finds base forms where the file has none. auto: morfeusz for Polish if the extra
              `polish` is installed, else simplemma. none: lower-cased forms. spacy: an installed pipeline, which
              also gives tags and dependencies, and replaces the file''s analyses.'
            anyOf:
            - type: string
              enum:
              - auto
              - simplemma
              - morfeusz
              - spacy
              - none
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - auto
                - simplemma
                - morfeusz
                - spacy
                - none
          min_df:
            default: 1
            description: Drop features that fewer of the word's lines have.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000000
          decay:
            default: none
            description: Weigh a word d tokens away by 1, 1/√d or 1/d.
            anyOf:
            - type: string
              enum:
              - none
              - sqrt
              - inverse
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - none
                - sqrt
                - inverse
          positional:
            default: 0
            description: Words this near also count as features with their place.
            anyOf:
            - type: integer
              minimum: 0
              maximum: 10
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 0
                maximum: 10
          corpus:
            description: The id of a corpus. Without it, the dataset's own lines.
            anyOf:
            - anyOf:
              - type: string
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                - type: 'null'
          background_window:
            default: 4
            description: Words on each side that count in the background.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 50
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 50
          dimensions:
            default: 5000
            description: The commonest words that a vector counts.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 20000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 20000
          bigrams:
            default: false
            description: A word's vector counts only the words that follow it.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          svd:
            description: Reduce the words' vectors to so many dimensions.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 1
                maximum: 500
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 1
                  maximum: 500
                - type: 'null'
          association:
            default: none
            description: A context word's association with the target.
            anyOf:
            - type: string
              enum:
              - none
              - ppmi
              - loglik
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - none
                - ppmi
                - loglik
          use:
            default: weight
            description: Whether association also weighs the words that it selects.
            anyOf:
            - type: string
              enum:
              - weight
              - select
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - weight
                - select
          threshold:
            description: 'Association must exceed this. Default: 0 for ppmi, 3.84 for loglik.'
            anyOf:
            - anyOf:
              - type: number
                minimum: 0
                maximum: 1000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: number
                  minimum: 0
                  maximum: 1000000
                - type: 'null'
          centre:
            default: false
            description: Subtract the mean direction of the word's lines.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
        required:
        - type
        additionalProperties: false
      - title: same_sense_large
        description: 'The default: the vector of `same_sense` beside that of a large encoder, trained in the same
          way. The large encoder reads up to 384 lines of a word, and those that the quick one is unsure of.'
        type: object
        properties:
          type:
            type: string
            enum:
            - same_sense_large
        required:
        - type
        additionalProperties: false
      - title: same_sense
        description: 'The quick model: the target''s vector in a multilingual encoder, trained so that the cosine
          of two lines tells how likely they are to share a sense.'
        type: object
        properties:
          type:
            type: string
            enum:
            - same_sense
        required:
        - type
        additionalProperties: false
      - title: transformer
        description: The target's vector in a neural language model.
        type: object
        properties:
          type:
            type: string
            enum:
            - transformer
          model:
            description: One that the operator offers. The default depends on the language.
            anyOf:
            - anyOf:
              - type: string
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                - type: 'null'
          target:
            default: lemma
            description: How the model sees the target.
            anyOf:
            - type: string
              enum:
              - written
              - lemma
              - masked
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - written
                - lemma
                - masked
          window:
            default: 25
            description: Words on each side that the model reads.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 200
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 200
          layer:
            default: top
            description: 'From 0, or from the end if negative. top: the mean of the last 4.'
            anyOf:
            - anyOf:
              - type: string
                enum:
                - top
              - type: integer
                minimum: -100
                maximum: 100
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - top
                - type: integer
                  minimum: -100
                  maximum: 100
          context:
            default: 1.5
            description: Add so much of the context words' mean vector, weighted by 1/distance.
            anyOf:
            - type: number
              minimum: 0
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 100
          standardise:
            default: true
            description: Scale each dimension by its mean and deviation over the word's context words.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
        required:
        - type
        additionalProperties: false
      - title: substitutes
        description: The base forms that a masked model would put in the target's place. They also label the clusters.
          It needs the extra `neural`.
        type: object
        properties:
          type:
            type: string
            enum:
            - substitutes
          model:
            description: One that the operator offers. The default depends on the language.
            anyOf:
            - anyOf:
              - type: string
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                - type: 'null'
          target:
            default: lemma
            description: How the model sees the target.
            anyOf:
            - type: string
              enum:
              - written
              - lemma
              - masked
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - written
                - lemma
                - masked
          window:
            default: 25
            description: Words on each side that the model reads.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 200
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 200
          top:
            default: 100
            description: The guesses that count.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 200
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 200
          weighting:
            default: tfidf
            description: How counts become weights.
            anyOf:
            - type: string
              enum:
              - none
              - binary
              - tfidf
              - logent
              - lsa
              - lin_cos
              - pmi
              - rwf_lin
              - rwf_pmi
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - none
                - binary
                - tfidf
                - logent
                - lsa
                - lin_cos
                - pmi
                - rwf_lin
                - rwf_pmi
          rwf_size:
            default: 20
            description: The features of a line that a rank weighting keeps. Ties at the cut all stay.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
        required:
        - type
        additionalProperties: false
      - title: vectors
        description: The vectors that were uploaded with the occurrences.
        type: object
        properties:
          type:
            type: string
            enum:
            - vectors
          weighting:
            default: none
            description: How counts become weights.
            anyOf:
            - type: string
              enum:
              - none
              - binary
              - tfidf
              - logent
              - lsa
              - lin_cos
              - pmi
              - rwf_lin
              - rwf_pmi
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - none
                - binary
                - tfidf
                - logent
                - lsa
                - lin_cos
                - pmi
                - rwf_lin
                - rwf_pmi
          rwf_size:
            default: 20
            description: The features of a line that a rank weighting keeps. Ties at the cut all stay.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
        required:
        - type
        additionalProperties: false
    Algorithm:
      anyOf:
      - title: agglo
        description: Start from single lines and merge the best pair of clusters until k are left.
        type: object
        properties:
          type:
            type: string
            enum:
            - agglo
          criterion:
            default: upgma
            description: A criterion of the whole solution, or a link between two clusters.
            anyOf:
            - type: string
              enum:
              - i1
              - i2
              - e1
              - g1
              - g1p
              - h1
              - h2
              - slink
              - clink
              - upgma
              - wupgma
              - wslink
              - wclink
              - ward
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - i1
                - i2
                - e1
                - g1
                - g1p
                - h1
                - h2
                - slink
                - clink
                - upgma
                - wupgma
                - wslink
                - wclink
                - ward
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: rbr
        description: Repeated bisection, then refinement of all clusters until no single move helps.
        type: object
        properties:
          type:
            type: string
            enum:
            - rbr
          criterion:
            default: i2
            description: The function that the solution optimises.
            anyOf:
            - type: string
              enum:
              - i1
              - i2
              - e1
              - g1
              - g1p
              - h1
              - h2
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - i1
                - i2
                - e1
                - g1
                - g1p
                - h1
                - h2
          trials:
            default: 10
            description: Random starts; the best one is kept.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          passes:
            default: 10
            description: The most passes over the lines in one trial.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          regroups:
            default: 5
            description: For words of up to 2,000 lines, tries for each cluster at splitting it and merging two
              others. 0 gives CLUTO's procedure.
            anyOf:
            - type: integer
              minimum: 0
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 0
                maximum: 100
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: rb
        description: 'Repeated bisection: split the cluster whose best bisection leaves the whole solution best.'
        type: object
        properties:
          type:
            type: string
            enum:
            - rb
          criterion:
            default: i2
            description: The function that the solution optimises.
            anyOf:
            - type: string
              enum:
              - i1
              - i2
              - e1
              - g1
              - g1p
              - h1
              - h2
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - i1
                - i2
                - e1
                - g1
                - g1p
                - h1
                - h2
          trials:
            default: 10
            description: Random starts; the best one is kept.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          passes:
            default: 10
            description: The most passes over the lines in one trial.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: direct
        description: Start from k random lines and move one line at a time to where the criterion gains most.
        type: object
        properties:
          type:
            type: string
            enum:
            - direct
          criterion:
            default: i2
            description: The function that the solution optimises.
            anyOf:
            - type: string
              enum:
              - i1
              - i2
              - e1
              - g1
              - g1p
              - h1
              - h2
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - i1
                - i2
                - e1
                - g1
                - g1p
                - h1
                - h2
          trials:
            default: 10
            description: Random starts; the best one is kept.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          passes:
            default: 10
            description: The most passes over the lines in one trial.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: graph
        description: Recursive min-cut bisection of the graph of mutual nearest neighbours.
        type: object
        properties:
          type:
            type: string
            enum:
            - graph
          neighbours:
            default: 40
            description: Join two lines if each is among so many nearest.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 200
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 200
          min_component:
            default: 5
            description: Smaller components are left unclustered.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: kmeans
        description: Spherical k-means from random lines.
        type: object
        properties:
          type:
            type: string
            enum:
            - kmeans
          trials:
            default: 1
            description: Random starts; the best one is kept.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: kmedoids
        description: Partitioning around medoids (PAM) from random lines.
        type: object
        properties:
          type:
            type: string
            enum:
            - kmedoids
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: ghsom
        description: Growing hierarchical self-organising map. Each unit is a cluster, so it needs k only for `cut`.
        type: object
        properties:
          type:
            type: string
            enum:
            - ghsom
          layer:
            default: all
            description: Read the units of the deepest maps, or of the first map alone.
            anyOf:
            - type: string
              enum:
              - all
              - first
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - all
                - first
          cut:
            default: false
            description: Merge the units by i2 until k are left.
            anyOf:
            - type: boolean
            - type: array
              minItems: 1
              items:
                type: boolean
          tau1:
            default: 0.9
            description: A map grows while its error is τ1 of its parent's.
            anyOf:
            - type: number
              minimum: 0.01
              maximum: 1
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0.01
                maximum: 1
          tau2:
            default: 0.9
            description: A unit with τ2 of the reference error gets a map.
            anyOf:
            - type: number
              minimum: 0.01
              maximum: 10
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0.01
                maximum: 10
          expand:
            default: map
            description: 'The reference error: the unit''s own map''s (Broda & Mazur) or the root''s (Rauber and
              others).'
            anyOf:
            - type: string
              enum:
              - map
              - root
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - map
                - root
          max_units:
            default: 16
            description: The most units in one map.
            anyOf:
            - type: integer
              minimum: 4
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 4
                maximum: 100
          max_depth:
            default: 3
            description: The most layers of maps.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 6
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 6
          epochs:
            default: 5
            description: Passes over a map's lines in one training.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: cbc
        description: 'Clustering by committee: find tight groups unlike each other, and give each line the nearest.'
        type: object
        properties:
          type:
            type: string
            enum:
            - cbc
          neighbours:
            default: 10
            description: A candidate is a group among a line's nearest so many.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          theta1:
            description: 'The highest cosine between committees. Default: a line''s with a random group.'
            anyOf:
            - anyOf:
              - type: number
                minimum: -1
                maximum: 1
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: number
                  minimum: -1
                  maximum: 1
                - type: 'null'
          theta2:
            description: 'Lines further than this from all committees may form new ones. Default: the mean cosine.'
            anyOf:
            - anyOf:
              - type: number
                minimum: -1
                maximum: 1
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: number
                  minimum: -1
                  maximum: 1
                - type: 'null'
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: hdbscan
        description: Clusters are dense regions. Where it finds none, all lines are one cluster.
        type: object
        properties:
          type:
            type: string
            enum:
            - hdbscan
          min_cluster_size:
            default: 5
            description: The fewest lines in a dense region.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 10000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 10000
          min_samples:
            default: 3
            description: Density is judged by so many lines, the line's own included.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 1000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 1000
          noise:
            default: assign
            description: Other lines get the nearest centroid, or stay unclustered.
            anyOf:
            - type: string
              enum:
              - assign
              - keep
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - assign
                - keep
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: consensus
        description: One run over all the models. Average link clusters subsamples by the models' mean cosine, and
          then all lines by how often they fell together.
        type: object
        properties:
          type:
            type: string
            enum:
            - consensus
          draws:
            default: 15
            description: Subsamples. With 0, the mean cosine is clustered once.
            anyOf:
            - type: integer
              minimum: 0
              maximum: 200
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 0
                maximum: 200
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          k_rule:
            default: cohesion
            description: How "auto" chooses.
            anyOf:
            - type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - cohesion
                - silhouette
                - pk1
                - pk2
                - pk3
                - gap
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: sense_tree
        description: Propose a few clusters, and merge them until all that are left are clearly different senses,
          which may leave one. With k "auto" it needs a same-sense model.
        type: object
        properties:
          type:
            type: string
            enum:
            - sense_tree
          grain:
            default: normal
            description: How readily the preset `auto` splits a word. A finer reading divides the senses of a coarser
              one.
            anyOf:
            - type: string
              enum:
              - coarse
              - normal
              - fine
            - type: array
              minItems: 1
              items:
                type: string
                enum:
                - coarse
                - normal
                - fine
          k:
            default: gold
            description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
              looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which
              is what an experiment does by default.
            anyOf:
            - anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: string
                  enum:
                  - gold
                  - auto
                  - covered
                - type: integer
                  minimum: 1
                  maximum: 1000
          max_k:
            default: 10
            description: The most that "auto" chooses.
            anyOf:
            - type: integer
              minimum: 2
              maximum: 100
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 2
                maximum: 100
          min_size:
            default: 1
            description: A cluster of fewer lines is absorbed by the others.
            anyOf:
            - type: integer
              minimum: 1
              maximum: 100000
            - type: array
              minItems: 1
              items:
                type: integer
                minimum: 1
                maximum: 100000
          min_share:
            default: 0.0
            description: Likewise one with a smaller share of the lines.
            anyOf:
            - type: number
              minimum: 0
              maximum: 0.5
            - type: array
              minItems: 1
              items:
                type: number
                minimum: 0
                maximum: 0.5
          sample:
            description: Cluster this many random lines of a larger word, then give each other line the nearest
              centroid.
            anyOf:
            - anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
            - type: array
              minItems: 1
              items:
                anyOf:
                - type: integer
                  minimum: 2
                  maximum: 10000000
                - type: 'null'
        required:
        - type
        additionalProperties: false
      - title: given
        description: Score a clustering made elsewhere. It needs no model; lines without a value are unclustered.
        type: object
        properties:
          type:
            type: string
            enum:
            - given
          variable:
            description: The variable that holds it.
            anyOf:
            - type: string
            - type: array
              minItems: 1
              items:
                type: string
        required:
        - type
        - variable
        additionalProperties: false
    Spec:
      type: object
      properties:
        dataset:
          type: string
        models:
          type: array
          items:
            $ref: '#/components/schemas/Model'
        algorithms:
          type: array
          items:
            $ref: '#/components/schemas/Algorithm'
        separability:
          anyOf:
          - type: boolean
          - type: object
            properties:
              spaces:
                default:
                - cosine
                type: array
                items:
                  type: string
                  enum:
                  - cosine
                  - nmds
                minItems: 1
                description: Distances as they are, or after nonmetric MDS.
              neighbours:
                default: 10
                type: integer
                minimum: 1
                maximum: 100
                description: The k of `knn_quality`.
              weights:
                default: none
                type: string
                enum:
                - none
                - linear
                description: linear gives nearer neighbours more weight.
              against:
                default:
                - sense
                type: array
                items:
                  type: string
                minItems: 1
                description: '`sense`, or variables.'
            additionalProperties: false
        merge_senses:
          type: object
          description: '{"old": "new"} or {"new": ["old 1", "old 2"]}.'
          additionalProperties:
            anyOf:
            - type: string
            - type: array
              items:
                type: string
        k:
          default: gold
          description: The number of clusters. "gold" is the word's number of senses. "auto" chooses one without
            looking at labels. "covered" is "gold" for a word of which 90% is labelled and else "auto", which is
            what an experiment does by default.
          anyOf:
          - anyOf:
            - type: string
              enum:
              - gold
              - auto
              - covered
            - type: integer
              minimum: 1
              maximum: 1000
          - type: array
            minItems: 1
            items:
              anyOf:
              - type: string
                enum:
                - gold
                - auto
                - covered
              - type: integer
                minimum: 1
                maximum: 1000
        k_rule:
          default: cohesion
          description: How "auto" chooses.
          anyOf:
          - type: string
            enum:
            - cohesion
            - silhouette
            - pk1
            - pk2
            - pk3
            - gap
          - type: array
            minItems: 1
            items:
              type: string
              enum:
              - cohesion
              - silhouette
              - pk1
              - pk2
              - pk3
              - gap
        max_k:
          default: 10
          description: The most that "auto" chooses.
          anyOf:
          - type: integer
            minimum: 2
            maximum: 100
          - type: array
            minItems: 1
            items:
              type: integer
              minimum: 2
              maximum: 100
        min_size:
          default: 1
          description: A cluster of fewer lines is absorbed by the others.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100000
          - type: array
            minItems: 1
            items:
              type: integer
              minimum: 1
              maximum: 100000
        min_share:
          default: 0.0
          description: Likewise one with a smaller share of the lines.
          anyOf:
          - type: number
            minimum: 0
            maximum: 0.5
          - type: array
            minItems: 1
            items:
              type: number
              minimum: 0
              maximum: 0.5
        sample:
          description: Cluster this many random lines of a larger word, then give each other line the nearest centroid.
          anyOf:
          - anyOf:
            - type: integer
              minimum: 2
              maximum: 10000000
            - type: 'null'
          - type: array
            minItems: 1
            items:
              anyOf:
              - type: integer
                minimum: 2
                maximum: 10000000
              - type: 'null'
        grain:
          default: normal
          description: How readily the preset `auto` splits a word. A finer reading divides the senses of a coarser
            one.
          anyOf:
          - type: string
            enum:
            - coarse
            - normal
            - fine
          - type: array
            minItems: 1
            items:
              type: string
              enum:
              - coarse
              - normal
              - fine
        name:
          anyOf:
          - type: string
          - type: 'null'
          description: A name for your own use.
        preset:
          anyOf:
          - type: string
            enum:
            - auto
            - quick
            - contextual
            - classic
            - leuven
            - broda-mazur
          - type: 'null'
          description: A named grid, in place of models and algorithms.
        seed:
          default: 0
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: The same spec and seed give the same result.
        repeats:
          default: 1
          type: integer
          minimum: 1
          maximum: 100
          description: Run each random algorithm so often; scores are means.
        words:
          anyOf:
          - type: array
            items:
              type: string
            minItems: 1
          - type: 'null'
          description: Only these lemmas.
        exclude_senses:
          anyOf:
          - type: array
            items:
              type: string
            minItems: 1
          - type: 'null'
          description: Leave out the lines with these labels altogether.
        sense_level:
          anyOf:
          - type: string
            enum:
            - sense
            - parent
          - type: 'null'
          description: With `parent`, each sense is scored as its topmost parent in the dataset's inventory.
        deduplicate:
          default: false
          type: boolean
          description: Keep only the first of identical lines.
        supervised:
          default: false
          type: boolean
          description: 'Adds the baseline `supervised`: a cross-validated classifier.'
        beta:
          anyOf:
          - type: number
            minimum: 0.01
            maximum: 100
          - type: 'null'
          description: Adds the measure `pair_fbeta` with this β.
        stability:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 100
          - type: 'null'
          description: 'Subsamples behind the score `stability`. Default: 10 for a preset of one run, or up to 10
            runs on words of up to 2,000 lines; else 0.'
      required:
      - dataset
      additionalProperties: false
    Plan:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        n_runs:
          type: integer
        n_models:
          type: integer
        n_words:
          type: integer
        spec:
          type: object
          additionalProperties: {}
      required:
      - n_models
      - n_runs
      - n_words
      - spec
      - warning_codes
      - warnings
    Metrics:
      type: object
      properties:
        total:
          type: integer
        partial:
          type: boolean
        items:
          type: array
          items:
            type: object
            properties:
              run:
                type: integer
              label:
                type: string
              model:
                type:
                - object
                - 'null'
                additionalProperties: {}
              algorithm:
                type: object
                additionalProperties: {}
              n_clusters:
                type:
                - number
                - 'null'
              coverage:
                type:
                - number
                - 'null'
                description: The share of lines that are clustered.
              n_words:
                type: integer
                description: 'By run: the words in the means.'
              complete:
                type: boolean
                description: 'By run: whether those are all of the experiment''s words.'
              lemma:
                type: string
              n_lines:
                type: integer
              n_labelled:
                type: integer
                description: The labelled lines that the scores rest on.
              error:
                type:
                - string
                - 'null'
                description: 'By word: why the run failed on it.'
              pair_fbeta:
                type:
                - number
                - 'null'
                description: Where the spec sets `beta`.
              stability:
                type:
                - number
                - 'null'
                description: The mean ARI with the clusters of subsamples. It needs no labels.
              sd:
                type: object
                description: 'With repeats: each score''s standard deviation over them.'
                additionalProperties:
                  type:
                  - number
                  - 'null'
              ari:
                type:
                - number
                - 'null'
                description: The Rand index adjusted for chance.
              purity:
                type:
                - number
                - 'null'
                description: The share of lines with their cluster's commonest sense.
              nmi:
                type:
                - number
                - 'null'
                description: Mutual information over the arithmetic mean of the two entropies.
              rand:
                type:
                - number
                - 'null'
                description: The share of pairs that are rightly together or rightly apart.
              pair_precision:
                type:
                - number
                - 'null'
                description: Of the pairs that share a cluster, the share with one sense.
              pair_recall:
                type:
                - number
                - 'null'
                description: Of the pairs that share a sense, the share in one cluster.
              pair_f1:
                type:
                - number
                - 'null'
                description: 'Their harmonic mean: SemEval-2010''s paired F-score.'
              matched_precision:
                type:
                - number
                - 'null'
                description: With clusters matched one to one to senses, hits over the lines in matched clusters.
              matched_recall:
                type:
                - number
                - 'null'
                description: Those hits over all lines.
              matched_f1:
                type:
                - number
                - 'null'
                description: 'Their harmonic mean: Broda & Mazur''s F(P)1.'
              ami:
                type:
                - number
                - 'null'
                description: Mutual information adjusted for chance.
              v_measure:
                type:
                - number
                - 'null'
                description: The harmonic mean of homogeneity and completeness, which equals nmi.
              bcubed_f1:
                type:
                - number
                - 'null'
                description: The harmonic mean of B-cubed precision and recall.
              entropy:
                type:
                - number
                - 'null'
                description: The mean entropy of the senses within a cluster, over ln(number of senses). Lower is
                  better.
            required:
            - algorithm
            - ami
            - ari
            - bcubed_f1
            - coverage
            - entropy
            - label
            - matched_f1
            - matched_precision
            - matched_recall
            - model
            - n_clusters
            - nmi
            - pair_f1
            - pair_precision
            - pair_recall
            - purity
            - rand
            - run
            - v_measure
        average:
          type: string
        baselines:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type:
              - number
              - 'null'
      required:
      - average
      - baselines
      - items
      - partial
      - total
    Ranked:
      type: object
      properties:
        total:
          type: integer
        partial:
          type: boolean
        items:
          type: array
          description: Best first. Baselines come last, and have no `run` or `model_number`.
          items:
            type: object
            additionalProperties: {}
        columns:
          type: array
          description: The fields of each item, as in a file.
          items:
            type: string
      required:
      - columns
      - items
      - partial
      - total
    Crosstab:
      type: object
      properties:
        total:
          type: integer
        partial:
          type: boolean
        items:
          type: array
          description: One for each algorithm, and then the baselines.
          items:
            type: object
            additionalProperties: {}
        columns:
          type: array
          description: The fields of each item, in the order of a file.
          items:
            type: string
      required:
      - columns
      - items
      - partial
      - total
    MethodsParagraph:
      type: object
      properties:
        paragraph:
          type: string
        bibtex:
          type: string
      required:
      - bibtex
      - paragraph
    Record:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        dataset:
          type:
          - string
          - 'null'
        dataset_version:
          type:
          - integer
          - 'null'
          description: The version of the labels behind its results.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        stage:
          type:
          - string
          - 'null'
        message:
          type:
          - string
          - 'null'
          description: What it is doing while it runs, for people to read.
        progress:
          type: object
          properties:
            done:
              type: integer
            total:
              type: integer
          required:
          - done
          - total
        seconds_left:
          type:
          - number
          - 'null'
          description: An estimate, as of the last progress.
        spec:
          type: object
          description: With the defaults filled in and any preset resolved.
          additionalProperties: {}
        versions:
          type: object
          additionalProperties: {}
        error:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        data:
          type: object
          description: The language, the upload's options, the files' checksums and each word's digest.
          additionalProperties: {}
      required:
      - created_at
      - data
      - dataset
      - dataset_version
      - error
      - finished_at
      - id
      - message
      - name
      - progress
      - seconds_left
      - spec
      - stage
      - started_at
      - status
      - versions
      - warning_codes
      - warnings
    Assignments:
      type: object
      properties:
        total:
          type: integer
        partial:
          type: boolean
        items:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              lemma:
                type: string
              sense:
                type:
                - string
                - 'null'
              cluster:
                type:
                - integer
                - 'null'
              confidence:
                type:
                - number
                - 'null'
              label:
                type:
                - string
                - 'null'
                description: With labels=latest.
              left:
                type: string
              target:
                type: string
              right:
                type: string
            required:
            - cluster
            - confidence
            - id
            - lemma
            - sense
      required:
      - items
      - partial
      - total
    KeyWord:
      type: object
      properties:
        word:
          type: string
        lines:
          type: integer
        precision:
          type: number
        recall:
          type: number
      required:
      - lines
      - precision
      - recall
      - word
    Cluster:
      type: object
      properties:
        lemma:
          type: string
        verdict:
          type: string
          enum:
          - one_sense
          - several
          - unclear
          description: Whether the word has one sense or several.
        reason:
          type: string
        cluster:
          type: integer
        label:
          type: string
        size:
          type: integer
        senses:
          type: object
          additionalProperties:
            type: integer
        key_words:
          type: array
          items:
            $ref: '#/components/schemas/KeyWord'
        typical:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              labelled_by:
                type: string
                description: The annotator who gave the sense, if one did.
              left:
                type: string
              target:
                type: string
              right:
                type: string
            required:
            - id
            - left
            - right
            - sense
            - target
      required:
      - cluster
      - key_words
      - label
      - lemma
      - reason
      - senses
      - size
      - typical
      - verdict
    Verdict:
      type: object
      properties:
        lemma:
          type: string
        verdict:
          type: string
          enum:
          - one_sense
          - several
          - unclear
          description: Whether the word has one sense or several.
        reason:
          type: string
      required:
      - lemma
      - reason
      - verdict
    Separability:
      type: object
      properties:
        total:
          type: integer
        partial:
          type: boolean
        items:
          type: array
          items:
            type: object
            properties:
              model_number:
                type: integer
              label:
                type: string
              model:
                type: object
                additionalProperties: {}
              space:
                type: string
              against:
                type: string
              n_lines:
                type: integer
              coverage:
                type:
                - number
                - 'null'
              distance_ratio:
                type:
                - number
                - 'null'
              knn_quality:
                type:
                - number
                - 'null'
              silhouette:
                type:
                - number
                - 'null'
              distance_ratio_chance:
                type:
                - number
                - 'null'
              knn_quality_chance:
                type:
                - number
                - 'null'
              silhouette_chance:
                type:
                - number
                - 'null'
              lemma:
                type: string
              sense:
                type: string
              id:
                type: string
              stress:
                type:
                - number
                - 'null'
              distance_ratio_by_sense:
                type:
                - number
                - 'null'
              knn_quality_by_sense:
                type:
                - number
                - 'null'
              silhouette_by_sense:
                type:
                - number
                - 'null'
            required:
            - against
            - coverage
            - distance_ratio
            - distance_ratio_chance
            - knn_quality
            - knn_quality_chance
            - label
            - model
            - model_number
            - silhouette
            - silhouette_chance
            - space
      required:
      - items
      - partial
      - total
    Correlation:
      type: object
      properties:
        n:
          type: integer
        spearman:
          type:
          - number
          - 'null'
        spearman_p:
          type:
          - number
          - 'null'
        pearson:
          type:
          - number
          - 'null'
        pearson_p:
          type:
          - number
          - 'null'
        a:
          type: string
        b:
          type: string
        measure:
          type: string
        spearman_interval:
          type:
          - array
          - 'null'
          description: 95%, from resampling words.
          items:
            type: number
      required:
      - n
      - pearson
      - pearson_p
      - spearman
      - spearman_p
    Analysis:
      type: object
      properties:
        conclusion:
          type: array
          items:
            type: string
        level:
          type: number
        runs:
          description: By ARI.
          type:
          - object
          - 'null'
          properties:
            measure:
              type: string
            chance:
              type: number
            n_words:
              type: integer
            items:
              type: array
              items:
                type: object
                properties:
                  label:
                    type: string
                  score:
                    type: number
                  interval:
                    type:
                    - array
                    - 'null'
                    description: 95%, from resampling words.
                    items:
                      type: number
                  p:
                    type:
                    - number
                    - 'null'
                    description: Of the claim that nothing beats it, adjusted for all pairs.
                  run:
                    type: integer
                  model_number:
                    type: integer
                  scores:
                    type: object
                    additionalProperties:
                      type:
                      - number
                      - 'null'
                required:
                - interval
                - label
                - p
                - score
            best_set:
              type: array
              description: Those that cannot be told from the best.
              items:
                type: integer
            held_out:
              type:
              - number
              - 'null'
              description: The score on each word of what is best on the other words.
            effects:
              type: array
              items:
                type: object
                properties:
                  option:
                    type: string
                  values:
                    type: array
                    items:
                      type: object
                      properties:
                        value: {}
                        n:
                          type: integer
                        mean:
                          type: number
                        effect:
                          type: number
                        interval:
                          type:
                          - array
                          - 'null'
                          description: 95%, from resampling words.
                          items:
                            type: number
                      required:
                      - effect
                      - interval
                      - mean
                      - n
                      - value
                required:
                - option
                - values
          required:
          - best_set
          - chance
          - effects
          - held_out
          - items
          - measure
          - n_words
        models:
          description: By kNN quality, on the lines that all ranked models cover.
          type:
          - object
          - 'null'
          properties:
            measure:
              type: string
            chance:
              type: number
            n_words:
              type: integer
            items:
              type: array
              items:
                type: object
                properties:
                  label:
                    type: string
                  score:
                    type: number
                  interval:
                    type:
                    - array
                    - 'null'
                    description: 95%, from resampling words.
                    items:
                      type: number
                  p:
                    type:
                    - number
                    - 'null'
                    description: Of the claim that nothing beats it, adjusted for all pairs.
                  run:
                    type: integer
                  model_number:
                    type: integer
                  scores:
                    type: object
                    additionalProperties:
                      type:
                      - number
                      - 'null'
                required:
                - interval
                - label
                - p
                - score
            best_set:
              type: array
              description: Those that cannot be told from the best.
              items:
                type: integer
            held_out:
              type:
              - number
              - 'null'
              description: The score on each word of what is best on the other words.
            effects:
              type: array
              items:
                type: object
                properties:
                  option:
                    type: string
                  values:
                    type: array
                    items:
                      type: object
                      properties:
                        value: {}
                        n:
                          type: integer
                        mean:
                          type: number
                        effect:
                          type: number
                        interval:
                          type:
                          - array
                          - 'null'
                          description: 95%, from resampling words.
                          items:
                            type: number
                      required:
                      - effect
                      - interval
                      - mean
                      - n
                      - value
                required:
                - option
                - values
          required:
          - best_set
          - chance
          - effects
          - held_out
          - items
          - measure
          - n_words
        rank_sums:
          type: object
          properties:
            runs:
              type: array
              items:
                type: object
                properties:
                  purity_rank:
                    type: number
                  pair_f1_rank:
                    type: number
                  rank_sum:
                    type: number
                required:
                - pair_f1_rank
                - purity_rank
                - rank_sum
            weightings:
              type: array
              items:
                type: object
                properties:
                  purity_rank:
                    type: number
                  pair_f1_rank:
                    type: number
                  rank_sum:
                    type: number
                required:
                - pair_f1_rank
                - purity_rank
                - rank_sum
            algorithms:
              type: array
              items:
                type: object
                properties:
                  purity_rank:
                    type: number
                  pair_f1_rank:
                    type: number
                  rank_sum:
                    type: number
                required:
                - pair_f1_rank
                - purity_rank
                - rank_sum
          required:
          - algorithms
          - runs
          - weightings
        correlations:
          type: array
          items:
            $ref: '#/components/schemas/Correlation'
        model_correlations:
          type: array
          items:
            $ref: '#/components/schemas/Correlation'
        model_distances:
          type:
          - object
          - 'null'
          properties:
            items:
              type: array
              items:
                type: object
                properties:
                  model_number:
                    type: integer
                  label:
                    type: string
                  medoid:
                    type: integer
                  point:
                    type: array
                    items:
                      type: number
                required:
                - label
                - medoid
                - model_number
                - point
            medoids:
              type: array
              items:
                type: integer
            stress:
              type: number
            matrix:
              type: array
              items:
                type: array
                items:
                  type:
                  - number
                  - 'null'
          required:
          - items
          - matrix
          - medoids
          - stress
        notes:
          type: array
          items:
            type: string
      required:
      - conclusion
      - correlations
      - level
      - model_correlations
      - model_distances
      - models
      - notes
      - rank_sums
      - runs
    Ranking:
      type: object
      properties:
        ranking:
          type: array
          minItems: 3
          items:
            anyOf:
            - type: string
            - type: integer
      required:
      - ranking
      additionalProperties: false
    NumberedModel:
      type: object
      properties:
        model_number:
          type: integer
        label:
          type: string
        model:
          type: object
          additionalProperties: {}
      required:
      - label
      - model
      - model_number
    Projection:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              labelled_by:
                type: string
                description: The annotator who gave the sense, if one did.
              left:
                type: string
              target:
                type: string
              right:
                type: string
              variables:
                type: object
                additionalProperties:
                  type: string
              x:
                type:
                - number
                - 'null'
              y:
                type:
                - number
                - 'null'
              label:
                type:
                - string
                - 'null'
                description: With labels=latest.
              cluster:
                type:
                - integer
                - 'null'
                description: With `run`.
            required:
            - id
            - left
            - right
            - sense
            - target
            - variables
            - x
            - y
        total:
          type: integer
        stress:
          type:
          - number
          - 'null'
      required:
      - items
      - stress
      - total
    ExplainedLine:
      type: object
      properties:
        id:
          type: string
        sense:
          type:
          - string
          - 'null'
        labelled_by:
          type: string
          description: The annotator who gave the sense, if one did.
        left:
          type: string
        target:
          type: string
        right:
          type: string
        variables:
          type: object
          additionalProperties:
            type: string
        label:
          type:
          - string
          - 'null'
          description: With labels=latest.
        left_words:
          type: array
          items:
            type: object
            properties:
              text:
                type: string
              weight:
                type:
                - number
                - 'null'
            required:
            - text
            - weight
        right_words:
          type: array
          items:
            type: object
            properties:
              text:
                type: string
              weight:
                type:
                - number
                - 'null'
            required:
            - text
            - weight
        neighbours:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              labelled_by:
                type: string
                description: The annotator who gave the sense, if one did.
              left:
                type: string
              target:
                type: string
              right:
                type: string
              cosine:
                type: number
              label:
                type:
                - string
                - 'null'
                description: With labels=latest.
            required:
            - cosine
            - id
            - left
            - right
            - sense
            - target
      required:
      - id
      - left
      - left_words
      - neighbours
      - right
      - right_words
      - sense
      - target
      - variables
    Selection:
      type: object
      properties:
        lemma:
          type: string
        ids:
          type: array
          items:
            type: string
      required:
      - ids
      - lemma
      additionalProperties: false
    SampledLine:
      type: object
      properties:
        id:
          type: string
        sense:
          type:
          - string
          - 'null'
        labelled_by:
          type: string
          description: The annotator who gave the sense, if one did.
        left:
          type: string
        target:
          type: string
        right:
          type: string
        lemma:
          type: string
        cluster:
          type:
          - integer
          - 'null'
      required:
      - cluster
      - id
      - left
      - lemma
      - right
      - sense
      - target
    Purity:
      type: object
      properties:
        purity:
          type:
          - number
          - 'null'
        interval:
          type: array
          items:
            type: number
        level:
          type: number
        n_lines:
          type: integer
        n_sampled:
          type: integer
        n_labelled:
          type: integer
        dataset_version:
          type: integer
      required:
      - dataset_version
      - interval
      - level
      - n_labelled
      - n_lines
      - n_sampled
      - purity
    TaggerSpec:
      type: object
      properties:
        dataset:
          type: string
        name:
          type: string
        model:
          anyOf:
          - type: string
            enum:
            - auto
            - quick
            - contextual
            - classic
          - $ref: '#/components/schemas/Model'
          - type: array
            items:
              $ref: '#/components/schemas/Model'
        preset:
          type: string
          enum:
          - auto
          - quick
          - contextual
          - classic
          description: Where `model` is left out. A stored spec names the one that it used.
      required:
      - dataset
      additionalProperties: false
    NewLine:
      type: object
      properties:
        id:
          type: string
        lemma:
          type: string
          description: 'Default: the target''s word.'
        sense:
          type:
          - string
          - 'null'
        left:
          type: string
        target:
          type: string
        right:
          type: string
        variables:
          type: object
          additionalProperties:
            type: string
        text:
          type: string
        start:
          type: integer
        end:
          type: integer
        left_lemma:
          type: string
        left_pos:
          type: string
        left_path:
          type: string
        right_lemma:
          type: string
        right_pos:
          type: string
        right_path:
          type: string
        vector:
          anyOf:
          - type: array
            items:
              type: number
          - type: object
            additionalProperties:
              type: number
      additionalProperties: false
    NewLines:
      type: object
      properties:
        occurrences:
          type: array
          items:
            $ref: '#/components/schemas/NewLine'
      required:
      - occurrences
      additionalProperties: false
    Predictions:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        items:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              lemma:
                type: string
              sense:
                type:
                - string
                - 'null'
              confidence:
                type:
                - number
                - 'null'
              senses:
                type: object
                description: The five likeliest, each with its chance.
                additionalProperties:
                  type: number
              fits_none:
                type:
                - number
                - 'null'
                description: The chance that the line's sense is none of the word's.
              abstained:
                type:
                - string
                - 'null'
                enum:
                - unknown_word
                - no_labels
                - failed_word
                - null
            required:
            - abstained
            - confidence
            - fits_none
            - id
            - lemma
            - sense
            - senses
        total:
          type: integer
        dataset_version:
          type: integer
      required:
      - dataset_version
      - items
      - total
      - warning_codes
      - warnings
    Example:
      type: object
      properties:
        lemma:
          type: string
        sense:
          type:
          - string
          - 'null'
        left:
          type: string
        target:
          type: string
        right:
          type: string
        annotator:
          type:
          - string
          - 'null'
        origin:
          type: string
      required:
      - annotator
      - left
      - lemma
      - origin
      - right
      - sense
      - target
    InductionSpec:
      type: object
      properties:
        dataset:
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          description: A name for your own use.
        lemmas:
          anyOf:
          - type: array
            items:
              type: string
            minItems: 1
          - type: 'null'
          description: Only these words.
        grain:
          anyOf:
          - type: string
            enum:
            - coarse
            - normal
            - fine
          - type: 'null'
          description: 'How readily a word is split. Default: normal.'
        preset:
          anyOf:
          - type: string
            enum:
            - auto
            - quick
            - contextual
            - classic
          - type: 'null'
          description: 'The method. Default: auto.'
        experiment:
          anyOf:
          - type: string
          - type: 'null'
          description: Propose the clusters of one of this experiment's runs.
        run:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 20000
          - type: 'null'
          description: 'With `experiment`. Default: 1.'
      required:
      - dataset
      additionalProperties: false
    EntryExample:
      type: object
      properties:
        id:
          type: string
          description: Of its line.
        text:
          type: string
          description: The target's sentence. It is `left`, `target` and `right`, with nothing between.
        left:
          type: string
        target:
          type: string
        right:
          type: string
        citation:
          type:
          - string
          - 'null'
          description: From the line's variables, as in `Jane Austen, Emma, 1815, p. 12`.
        citation_parts:
          type: object
          description: Those of its author, title, year and page that are known.
          additionalProperties:
            type: string
        whole:
          type: boolean
          description: False if the sentence is cut, which an ellipsis then shows.
        labelled:
          type: boolean
          description: Whether a person gave its line this sense.
      required:
      - citation
      - citation_parts
      - id
      - labelled
      - left
      - right
      - target
      - text
      - whole
    Collocate:
      type: object
      properties:
        n_lines:
          type: integer
          description: The different lines of the sense that have it.
        log_dice:
          type: number
          description: With the sense, within the word's lines.
        keyness:
          type:
          - number
          - 'null'
          description: G² against the word's other senses, if there are any.
        word:
          type: string
      required:
      - keyness
      - log_dice
      - n_lines
      - word
    Phrase:
      type: object
      properties:
        n_lines:
          type: integer
          description: The different lines of the sense that have it.
        log_dice:
          type: number
          description: With the sense, within the word's lines.
        keyness:
          type:
          - number
          - 'null'
          description: G² against the word's other senses, if there are any.
        text:
          type: string
      required:
      - keyness
      - log_dice
      - n_lines
      - text
    Source:
      type: object
      properties:
        kind:
          type: string
          enum:
          - wordnet
          - dictionary
          - model
          - joined
        title:
          type: string
        licence:
          type:
          - string
          - 'null'
        language:
          type:
          - string
          - 'null'
          description: Of the definition, if that is not the word's.
      required:
      - kind
      - language
      - licence
      - title
    Alternative:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
        definition:
          type: string
          description: Send it as the sense's `definition`, and its source comes along.
        part_of_speech:
          type:
          - string
          - 'null'
        source:
          anyOf:
          - $ref: '#/components/schemas/Source'
          - type: 'null'
        probability:
          type: number
          description: The share of the sense's lines that can be expected to have it.
        sense_id:
          type:
          - string
          - 'null'
          description: If it is a sense of the dataset's own dictionary, to `merge_into`.
      required:
      - definition
      - name
      - part_of_speech
      - probability
      - sense_id
      - source
    EntrySense:
      type: object
      properties:
        n_lines:
          type: integer
        share:
          type:
          - number
          - 'null'
          description: Of the word's lines that have a sense.
        examples:
          type: array
          items:
            $ref: '#/components/schemas/EntryExample'
        collocates:
          type: array
          items:
            $ref: '#/components/schemas/Collocate'
        phrases:
          type: array
          items:
            $ref: '#/components/schemas/Phrase'
        id:
          type: string
          description: It survives a rename.
        name:
          type: string
        status:
          type: string
          enum:
          - proposed
          - kept
          description: A new induction replaces only the proposed ones.
        definition:
          type:
          - string
          - 'null'
        source:
          description: Of a definition that is not a person's own.
          anyOf:
          - $ref: '#/components/schemas/Source'
          - type: 'null'
        part_of_speech:
          type:
          - string
          - 'null'
        kind:
          type: string
          enum:
          - sense
          - name
          - compound
          - phrase
          description: Names, compounds and fixed phrases are listed apart.
        alternatives:
          type: array
          description: The dictionaries' likeliest definitions.
          items:
            $ref: '#/components/schemas/Alternative'
        possibly_missing:
          type: boolean
          description: From the dataset's own dictionary, or else from the wordnet.
        missing_probability:
          type:
          - number
          - 'null'
          description: That this dictionary lacks the sense.
        dictionary_examples:
          type: array
          description: Those that came with the dataset's own dictionary.
          items:
            type: string
        parent:
          type:
          - string
          - 'null'
          description: Its name.
        order:
          type: integer
          description: From 1, among the senses with the same parent.
        chosen_examples:
          type: array
          description: The ids of their lines. With none, the examples are automatic.
          items:
            type: string
        rejected_examples:
          type: array
          items:
            type: string
        cluster:
          type:
          - integer
          - 'null'
          description: In a run's entry, its number in the assignments.
        n_labelled:
          type: integer
          description: The lines that a person gave this sense.
        mark:
          type:
          - string
          - 'null'
          description: 'A doubt about a cluster: mixed or topical.'
        mark_reason:
          type:
          - string
          - 'null'
        attested:
          type:
          - boolean
          - 'null'
          description: Whether it or a subsense has lines, if that can be told yet.
        possible_subsenses:
          type: array
          description: How a finer reading divides it.
          items:
            type: object
            properties:
              n_lines:
                type: integer
              share:
                type:
                - number
                - 'null'
                description: Of the word's lines that have a sense.
              examples:
                type: array
                items:
                  $ref: '#/components/schemas/EntryExample'
              collocates:
                type: array
                items:
                  $ref: '#/components/schemas/Collocate'
              phrases:
                type: array
                items:
                  $ref: '#/components/schemas/Phrase'
              id:
                type: string
              name:
                type: string
              definition:
                type:
                - string
                - 'null'
              source:
                anyOf:
                - $ref: '#/components/schemas/Source'
                - type: 'null'
            required:
            - collocates
            - definition
            - examples
            - id
            - n_lines
            - name
            - phrases
            - share
            - source
      required:
      - alternatives
      - attested
      - chosen_examples
      - cluster
      - collocates
      - definition
      - dictionary_examples
      - examples
      - id
      - kind
      - mark
      - mark_reason
      - missing_probability
      - n_labelled
      - n_lines
      - name
      - order
      - parent
      - part_of_speech
      - phrases
      - possible_subsenses
      - possibly_missing
      - rejected_examples
      - share
      - source
      - status
    Entry:
      type: object
      properties:
        lemma:
          type: string
        headword:
          type: string
          description: The lemma without an ending such as `.n`.
        part_of_speech:
          type:
          - string
          - 'null'
          description: From that ending, or the one that all its senses have.
        verdict:
          type: string
          enum:
          - one_sense
          - several
          - unclear
          description: Whether the word has one sense or several.
        reason:
          type: string
          description: For the verdict.
        n_lines:
          type: integer
        n_unassigned:
          type: integer
          description: Of those, the lines in no sense.
        basis:
          type: string
          enum:
          - clusters
          - labels
          - tagger
          description: What the shares rest on.
        basis_note:
          type: string
          description: The same in a sentence.
        dictionary_note:
          type:
          - string
          - 'null'
          description: Which dictionaries the proposals were matched with.
        senses:
          type: array
          items:
            $ref: '#/components/schemas/EntrySense'
      required:
      - basis
      - basis_note
      - dictionary_note
      - headword
      - lemma
      - n_lines
      - n_unassigned
      - part_of_speech
      - reason
      - senses
      - verdict
    Entries:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
        total:
          type: integer
        partial:
          type: boolean
          description: Whether words or proposals are still to come.
        dataset_version:
          type: integer
          description: 'Of a dataset''s entries: the labels and edits that they show.'
        can_draft:
          type: boolean
          description: Whether the operator has a language model that drafts definitions.
      required:
      - items
      - partial
      - total
    Edit:
      type: object
      properties:
        annotator:
          type: string
          description: Who makes the change, and can undo it.
        dataset_version:
          type: integer
          description: That of the entry which you saw.
        name:
          type: string
        definition:
          type:
          - string
          - 'null'
        part_of_speech:
          type:
          - string
          - 'null'
          enum:
          - noun
          - verb
          - adjective
          - adverb
          - null
        parent:
          type:
          - string
          - 'null'
          description: The id or name of another sense.
        order:
          type: integer
          description: From 1, among the senses with the same parent.
        examples:
          type: array
          description: The ids of lines, in their order. An empty list brings back automatic ones.
          items:
            type: string
        rejected_examples:
          type: array
          items:
            type: string
        status:
          type: string
          enum:
          - kept
        merge_into:
          type: string
          description: The id or name of the sense that takes its lines, examples and definition.
      additionalProperties: false
    Edited:
      type: object
      properties:
        version:
          type: integer
          description: The dataset's, for an undo.
        id:
          type: string
          description: It survives a rename.
        name:
          type: string
        status:
          type: string
          enum:
          - proposed
          - kept
          description: A new induction replaces only the proposed ones.
        definition:
          type:
          - string
          - 'null'
        source:
          description: Of a definition that is not a person's own.
          anyOf:
          - $ref: '#/components/schemas/Source'
          - type: 'null'
        part_of_speech:
          type:
          - string
          - 'null'
        kind:
          type: string
          enum:
          - sense
          - name
          - compound
          - phrase
          description: Names, compounds and fixed phrases are listed apart.
        alternatives:
          type: array
          description: The dictionaries' likeliest definitions.
          items:
            $ref: '#/components/schemas/Alternative'
        possibly_missing:
          type: boolean
          description: From the dataset's own dictionary, or else from the wordnet.
        missing_probability:
          type:
          - number
          - 'null'
          description: That this dictionary lacks the sense.
        dictionary_examples:
          type: array
          description: Those that came with the dataset's own dictionary.
          items:
            type: string
        parent:
          type:
          - string
          - 'null'
          description: Its name.
        order:
          type: integer
          description: From 1, among the senses with the same parent.
        chosen_examples:
          type: array
          description: The ids of their lines. With none, the examples are automatic.
          items:
            type: string
        rejected_examples:
          type: array
          items:
            type: string
        lemma:
          type: string
      required:
      - alternatives
      - chosen_examples
      - definition
      - dictionary_examples
      - id
      - kind
      - lemma
      - missing_probability
      - name
      - order
      - parent
      - part_of_speech
      - possibly_missing
      - rejected_examples
      - source
      - status
      - version
    Split:
      type: object
      properties:
        annotator:
          type: string
          description: Who makes the change, and can undo it.
        dataset_version:
          type: integer
          description: That of the entry which you saw.
        parts:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              lines:
                type: array
                items:
                  type: string
              id:
                type: string
                description: 'In place of lines: that of a possible subsense.'
              nested:
                type: boolean
                description: 'Whether it becomes a subsense. Default: if it has an id.'
            additionalProperties: false
        name:
          type: string
          description: For what stays.
        lines:
          type: array
          description: Those that stay.
          items:
            type: string
      required:
      - parts
      additionalProperties: false
    Version:
      type: object
      properties:
        version:
          type: integer
          description: The dataset's, for an undo.
      required:
      - version
    Draft:
      type: object
      properties:
        annotator:
          type: string
      additionalProperties: false
    Keep:
      type: object
      properties:
        senses:
          type: array
          description: Their ids.
          items:
            type: string
        annotator:
          type: string
      required:
      - senses
      additionalProperties: false
    Part:
      type: object
      properties:
        n_lines:
          type: integer
        lines:
          type: array
          description: Their ids.
          items:
            type: string
        typical:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              labelled_by:
                type: string
                description: The annotator who gave the sense, if one did.
              left:
                type: string
              target:
                type: string
              right:
                type: string
            required:
            - id
            - left
            - right
            - sense
            - target
        labelled:
          type: array
          description: All of its lines that have a label.
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
            required:
            - id
            - sense
      required:
      - labelled
      - lines
      - n_lines
      - typical
    Queue:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              labelled_by:
                type: string
                description: The annotator who gave the sense, if one did.
              left:
                type: string
              target:
                type: string
              right:
                type: string
              lemma:
                type: string
              confidence:
                type:
                - number
                - 'null'
              fits_none:
                type:
                - number
                - 'null'
                description: The chance that the line's sense is none of the word's.
              suggested:
                type:
                - string
                - 'null'
              reason:
                type: string
                enum:
                - typical
                - uncertain
                - novel
                - second_opinion
            required:
            - confidence
            - fits_none
            - id
            - left
            - lemma
            - reason
            - right
            - sense
            - suggested
            - target
        total:
          type: integer
        partial:
          type: boolean
          description: Proposals, or a tagger's refit, are still to come.
        dataset_version:
          type: integer
      required:
      - dataset_version
      - items
      - partial
      - total
    Suspects:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              labelled_by:
                type: string
                description: The annotator who gave the sense, if one did.
              left:
                type: string
              target:
                type: string
              right:
                type: string
              lemma:
                type: string
              confidence:
                type:
                - number
                - 'null'
              fits_none:
                type:
                - number
                - 'null'
                description: The chance that the line's sense is none of the word's.
              suggested:
                type:
                - string
                - 'null'
              doubt:
                type: number
            required:
            - confidence
            - doubt
            - fits_none
            - id
            - left
            - lemma
            - right
            - sense
            - suggested
            - target
        total:
          type: integer
        partial:
          type: boolean
          description: Proposals, or a tagger's refit, are still to come.
        dataset_version:
          type: integer
      required:
      - dataset_version
      - items
      - partial
      - total
    SenseAssignments:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              labelled_by:
                type: string
                description: The annotator who gave the sense, if one did.
              left:
                type: string
              target:
                type: string
              right:
                type: string
              lemma:
                type: string
              confidence:
                type:
                - number
                - 'null'
              fits_none:
                type:
                - number
                - 'null'
                description: The chance that the line's sense is none of the word's.
              basis:
                type:
                - string
                - 'null'
                enum:
                - label
                - suggested
                - null
            required:
            - basis
            - confidence
            - fits_none
            - id
            - left
            - lemma
            - right
            - sense
            - target
        total:
          type: integer
        partial:
          type: boolean
          description: Proposals, or a tagger's refit, are still to come.
        dataset_version:
          type: integer
      required:
      - dataset_version
      - items
      - partial
      - total
    Tagged:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              sense:
                type:
                - string
                - 'null'
              labelled_by:
                type: string
                description: The annotator who gave the sense, if one did.
              left:
                type: string
              target:
                type: string
              right:
                type: string
              lemma:
                type: string
              confidence:
                type:
                - number
                - 'null'
              fits_none:
                type:
                - number
                - 'null'
                description: The chance that the line's sense is none of the word's.
              suggested:
                type:
                - string
                - 'null'
            required:
            - confidence
            - fits_none
            - id
            - left
            - lemma
            - right
            - sense
            - suggested
            - target
        total:
          type: integer
        partial:
          type: boolean
          description: Proposals, or a tagger's refit, are still to come.
        dataset_version:
          type: integer
      required:
      - dataset_version
      - items
      - partial
      - total
    Candidates:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              lemma:
                type: string
              group:
                type: integer
              n_lines:
                type: integer
              fits_none:
                type: number
              lines:
                type: array
                items:
                  type: object
                  properties:
                    id:
                      type: string
                    sense:
                      type:
                      - string
                      - 'null'
                    labelled_by:
                      type: string
                      description: The annotator who gave the sense, if one did.
                    left:
                      type: string
                    target:
                      type: string
                    right:
                      type: string
                    lemma:
                      type: string
                    confidence:
                      type:
                      - number
                      - 'null'
                    fits_none:
                      type:
                      - number
                      - 'null'
                      description: The chance that the line's sense is none of the word's.
                    suggested:
                      type:
                      - string
                      - 'null'
                  required:
                  - confidence
                  - fits_none
                  - id
                  - left
                  - lemma
                  - right
                  - sense
                  - suggested
                  - target
            required:
            - fits_none
            - group
            - lemma
            - lines
            - n_lines
        total:
          type: integer
        partial:
          type: boolean
          description: Proposals, or a tagger's refit, are still to come.
        dataset_version:
          type: integer
      required:
      - dataset_version
      - items
      - partial
      - total
    ContrastSpec:
      type: object
      properties:
        name:
          anyOf:
          - type: string
          - type: 'null'
          description: A name for your own use.
        by:
          type: string
          description: The variable whose values are compared.
        values:
          anyOf:
          - type: array
            items:
              type: string
            minItems: 1
          - type: 'null'
          description: Only these values or bins, in this order.
        document:
          anyOf:
          - type: string
          - type: 'null'
          description: The variable that names a line's document or speaker, or `none`. By default it is found from
            the names and values of the variables.
        scope:
          default: usage
          type: string
          enum:
          - usage
          - lines
          description: Whether intervals are about the usage that the lines were drawn from, or about these lines
            alone.
        random_labels:
          default: false
          type: boolean
          description: The labelled lines are a random sample that you drew yourself.
        seed:
          default: 0
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: It fixes the sample and the permutations.
        tagger:
          anyOf:
          - type: string
          - type: 'null'
          description: The tagger that predicts the senses.
        experiment:
          anyOf:
          - type: string
          - type: 'null'
          description: The experiment whose clusters stand for the senses.
        run:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 20000
          - type: 'null'
          description: The experiment's run, if it has several.
        preset:
          anyOf:
          - type: string
            enum:
            - auto
            - quick
            - classic
          - type: 'null'
          description: 'Without a tagger or an experiment, what reads unlabelled lines. Default: auto.'
        dataset:
          type: string
        bins:
          description: 'For numbers and dates: `month`, `year`, `decade`, `century`, a width such as `25 years`,
            a number of equally wide bins, or the numbers or dates at which bins start.'
          anyOf:
          - type: string
          - type: integer
          - type: array
            items:
              anyOf:
              - type: number
              - type: string
        sizes:
          type: object
          description: The running words of each group, for rates per million. The lines must be all the occurrences
            in those words. A dataset that was cut from running text knows its sizes.
          additionalProperties:
            type: integer
      required:
      - by
      - dataset
      additionalProperties: false
    OnlyIn:
      type: object
      properties:
        sense:
          type: string
        value:
          type: string
      required:
      - sense
      - value
    GroupedLine:
      type: object
      properties:
        id:
          type: string
        value:
          type: string
        sense:
          type:
          - string
          - 'null'
        left:
          type: string
        target:
          type: string
        right:
          type: string
      required:
      - id
      - left
      - right
      - sense
      - target
      - value
    ContrastWord:
      type: object
      properties:
        rank:
          type: integer
        lemma:
          type: string
        basis:
          type: string
          enum:
          - labels
          - corrected
          - uncorrected
        predicted_by:
          type:
          - string
          - 'null'
          description: One of clusters, tagger, classifier; null with labels alone.
        n_lines:
          type: integer
          description: In all the groups. Identical lines of one group count once.
        n_labelled:
          type: integer
          description: The labels that the shares count or are corrected by.
        change:
          type:
          - number
          - 'null'
          description: The Jensen–Shannon distance between the shares; if uncorrected, `context_distance`.
        p_value:
          type:
          - number
          - 'null'
          description: Of a test that the senses have the same shares in all groups. Null if uncorrected.
        p_adjusted:
          type:
          - number
          - 'null'
          description: For the number of words tested, by Benjamini and Hochberg's method.
        context_distance:
          type:
          - number
          - 'null'
          description: The mean cosine distance between lines of different groups.
        context_p_value:
          type:
          - number
          - 'null'
          description: Of a test that the contexts are alike. Topics alone can make them differ.
        context_p_adjusted:
          type:
          - number
          - 'null'
        gained:
          type: array
          description: 'If `ordered`: senses that the last group has, and the first all but lacks.'
          items:
            type: string
        lost:
          type: array
          description: 'If `ordered`: senses that the first group has, and the last all but lacks.'
          items:
            type: string
        only_in:
          type: array
          description: 'Unless `ordered`: senses that all groups but one lack.'
          items:
            $ref: '#/components/schemas/OnlyIn'
        gained_lines:
          type: array
          items:
            $ref: '#/components/schemas/GroupedLine'
        lost_lines:
          type: array
          items:
            $ref: '#/components/schemas/GroupedLine'
        only_in_lines:
          type: array
          items:
            $ref: '#/components/schemas/GroupedLine'
        message:
          type:
          - string
          - 'null'
          description: Why a figure is missing, or what limits it.
        message_codes:
          type: array
          items:
            type: string
      required:
      - basis
      - change
      - context_distance
      - context_p_adjusted
      - context_p_value
      - gained
      - gained_lines
      - lemma
      - lost
      - lost_lines
      - message
      - message_codes
      - n_labelled
      - n_lines
      - only_in
      - only_in_lines
      - p_adjusted
      - p_value
      - predicted_by
      - rank
    ContrastWords:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        total:
          type: integer
        values:
          type: array
          description: The groups, in their order.
          items:
            type: string
        ordered:
          type: boolean
          description: Whether that order is known, from the values or from `values`.
        dataset_version:
          type: integer
          description: The version of the labels behind these figures.
        items:
          type: array
          items:
            $ref: '#/components/schemas/ContrastWord'
      required:
      - dataset_version
      - items
      - ordered
      - total
      - values
      - warning_codes
      - warnings
    Share:
      type: object
      properties:
        lemma:
          type: string
        sense:
          type: string
        value:
          type: string
        basis:
          type: string
          enum:
          - labels
          - corrected
          - uncorrected
        share:
          type: number
        low:
          type: number
          description: Of the 95% interval.
        high:
          type: number
        n_lines:
          type: integer
          description: The word's lines with this value, of all senses.
        n_counted:
          type: integer
          description: Those of them with a label that counts; if uncorrected, with a prediction.
        count:
          type: integer
          description: Those of `n_counted` that have this sense.
        per_million:
          type:
          - number
          - 'null'
          description: The sense's occurrences in a million words. See `rates_note`.
        n_words:
          type:
          - integer
          - 'null'
          description: The running words of the group.
      required:
      - basis
      - count
      - high
      - lemma
      - low
      - n_counted
      - n_lines
      - n_words
      - per_million
      - sense
      - share
      - value
    Shares:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        total:
          type: integer
        values:
          type: array
          description: The groups, in their order.
          items:
            type: string
        ordered:
          type: boolean
          description: Whether that order is known, from the values or from `values`.
        dataset_version:
          type: integer
          description: The version of the labels behind these figures.
        items:
          type: array
          items:
            $ref: '#/components/schemas/Share'
        positions:
          type:
          - array
          - 'null'
          description: Where each of `values` starts on an axis of time or size.
          items:
            type: number
        rates_note:
          type: string
          description: How `per_million` is counted, or why it is null.
      required:
      - dataset_version
      - items
      - ordered
      - positions
      - rates_note
      - total
      - values
      - warning_codes
      - warnings
    ContrastSampleLine:
      type: object
      properties:
        id:
          type: string
        value:
          type: string
        sense:
          type:
          - string
          - 'null'
        left:
          type: string
        target:
          type: string
        right:
          type: string
        lemma:
          type: string
      required:
      - id
      - left
      - lemma
      - right
      - sense
      - target
      - value
    ContrastLine:
      type: object
      properties:
        id:
          type: string
        value:
          type: string
        sense:
          type:
          - string
          - 'null'
        left:
          type: string
        target:
          type: string
        right:
          type: string
        lemma:
          type: string
        labelled:
          type: boolean
          description: Whether `sense` is a label, rather than a prediction or a cluster.
      required:
      - id
      - labelled
      - left
      - lemma
      - right
      - sense
      - target
      - value
    Group:
      type: object
      properties:
        value:
          type: string
        n_lines:
          type: integer
        n_words:
          type:
          - integer
          - 'null'
          description: Its running words, if the dataset knows them.
      required:
      - n_lines
      - n_words
      - value
    Groups:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        items:
          type: array
          items:
            $ref: '#/components/schemas/Group'
        total:
          type: integer
      required:
      - items
      - total
      - warning_codes
      - warnings
    Scan:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        warning_codes:
          type: array
          description: One for each warning.
          items:
            type: string
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        dataset:
          type:
          - string
          - 'null'
        dataset_version:
          type:
          - integer
          - 'null'
          description: The version of the labels behind its results.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        stage:
          type:
          - string
          - 'null'
        message:
          type:
          - string
          - 'null'
          description: What it is doing while it runs, for people to read.
        progress:
          type: object
          properties:
            done:
              type: integer
            total:
              type: integer
          required:
          - done
          - total
        seconds_left:
          type:
          - number
          - 'null'
          description: An estimate, as of the last progress.
        spec:
          type: object
          description: With the defaults filled in and any preset resolved.
          additionalProperties: {}
        versions:
          type: object
          additionalProperties: {}
        error:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        corpus:
          type: string
        n_candidates:
          type: integer
          description: The words of the first list.
        n_queued:
          type: integer
          description: Those that it reads, if its time allows.
        n_read:
          type: integer
        n_leads:
          type: integer
      required:
      - corpus
      - created_at
      - dataset
      - dataset_version
      - error
      - finished_at
      - id
      - message
      - n_candidates
      - n_leads
      - n_queued
      - n_read
      - name
      - progress
      - seconds_left
      - spec
      - stage
      - started_at
      - status
      - versions
      - warning_codes
      - warnings
    ScanForm:
      type: object
      properties:
        spec:
          type: string
          description: The other fields, as JSON.
        file:
          type: string
          format: binary
          description: Your own dictionary, as for a dataset's inventory.
      required:
      - file
      - spec
      additionalProperties: false
    ScanSpec:
      type: object
      properties:
        name:
          anyOf:
          - type: string
          - type: 'null'
          description: A name for your own use.
        by:
          anyOf:
          - type: string
          - type: 'null'
          description: The variable of the documents whose values are compared.
        against:
          anyOf:
          - type: string
            enum:
            - dictionary
          - type: 'null'
          description: In place of `by`.
        document:
          anyOf:
          - type: string
          - type: 'null'
          description: 'With `by`: a wider unit than the document, such as the variable author.'
        lemmas:
          anyOf:
          - type: array
            items:
              type: string
            minItems: 1
          - type: 'null'
          description: Read only these words.
        words:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 5000
          - type: 'null'
          description: 'The most words to read. Default: 100 with `by`, unless `minutes` is set.'
        minutes:
          anyOf:
          - type: number
            minimum: 0.01
            maximum: 100000
          - type: 'null'
          description: 'How long to read words for. Default: 5 with `against`, unless words are given.'
        seed:
          default: 0
          type: integer
          minimum: 0
          maximum: 4294967295
          description: It fixes the samples.
        corpus:
          type: string
        bins:
          description: Of `by`, as in a contrast.
          anyOf:
          - type: string
          - type: integer
          - type: array
            items:
              anyOf:
              - type: number
              - type: string
        senses:
          type: array
          description: 'With `against`: your own dictionary, as for a dataset''s inventory.'
          items:
            type: object
            additionalProperties: {}
      required:
      - corpus
      additionalProperties: false
    LeadSense:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        definition:
          type:
          - string
          - 'null'
        source:
          type:
          - object
          - 'null'
          description: Of the definition.
          additionalProperties: {}
        score:
          type: number
        decision:
          type:
          - string
          - 'null'
        n_lines:
          type: integer
        n_documents:
          type: integer
        lines:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              left:
                type: string
              target:
                type: string
              right:
                type: string
              value:
                type:
                - string
                - 'null'
              citation:
                type: string
            required:
            - citation
            - id
            - left
            - right
            - target
            - value
        groups:
          type: array
          description: With `by`.
          items:
            type: object
            properties:
              value:
                type: string
              n_lines:
                type: integer
              share:
                type:
                - number
                - 'null'
              per_million:
                type: number
            required:
            - n_lines
            - per_million
            - share
            - value
        p_value:
          type: number
          description: With `by`. It is not adjusted over the words.
        share:
          type: number
          description: With `against`.
        nearest:
          description: With `against`.
          type: object
          properties:
            sense:
              type: string
            definition:
              type: string
            source:
              type:
              - object
              - 'null'
              additionalProperties: {}
          required:
          - definition
          - sense
          - source
      required:
      - decision
      - definition
      - id
      - lines
      - n_documents
      - n_lines
      - name
      - score
      - source
    Lead:
      type: object
      properties:
        rank:
          type: integer
        lemma:
          type: string
        score:
          type: number
          description: With `by`, the difference of the shares times the chance that the senses are two. With `against`,
            the chance that the dictionary lacks the sense.
        n_lines:
          type: integer
          description: Those that were read.
        senses:
          type: array
          items:
            $ref: '#/components/schemas/LeadSense'
      required:
      - lemma
      - n_lines
      - rank
      - score
      - senses
    Candidate:
      type: object
      properties:
        lemma:
          type: string
        frequency:
          type:
          - integer
          - 'null'
        n_documents:
          type:
          - integer
          - 'null'
        z:
          type:
          - number
          - 'null'
          description: How much its neighbours differ between the groups, against permutations of the documents.
        score:
          type:
          - number
          - 'null'
          description: The same, corrected for its frequency.
        state:
          type: string
          enum:
          - unread
          - reading
          - lead
          - no_lead
          - too_few_lines
          - failed
      required:
      - frequency
      - lemma
      - n_documents
      - score
      - state
      - z
    Unlisted:
      type: object
      properties:
        lemma:
          type: string
        frequency:
          type:
          - integer
          - 'null'
        n_documents:
          type:
          - integer
          - 'null'
      required:
      - frequency
      - lemma
      - n_documents
    Decision:
      type: object
      properties:
        lemma:
          type: string
        sense:
          type:
          - string
          - 'null'
          description: 'Its id. Default: all of the lead''s.'
        decision:
          type:
          - string
          - 'null'
          description: accepted or dismissed; null takes it back.
      required:
      - decision
      - lemma
      additionalProperties: false
    Decided:
      type: object
      properties:
        dataset:
          type:
          - string
          - 'null'
          description: 'Of an accepted lead: the lines that were read.'
        induction:
          type:
          - string
          - 'null'
          description: It proposes the lead's senses for them.
      required:
      - dataset
      - induction
    BackendHealth:
      type: object
      properties:
        status:
          type: string
        model_version:
          type: string
      required:
      - model_version
      - status
    BackendSetup:
      type: object
      properties:
        schema:
          type: string
    BackendTasks:
      type: object
      properties:
        tasks:
          type: array
          items:
            type: object
            properties:
              data:
                type: object
                additionalProperties: {}
            required:
            - data
        label_config:
          type: string
      required:
      - label_config
      - tasks
    BackendResults:
      type: object
      properties:
        results:
          type: array
          items:
            type: object
            properties:
              result:
                type: array
                items:
                  type: object
                  additionalProperties: {}
              score:
                type: number
              model_version:
                type: string
            required:
            - model_version
            - result
            - score
      required:
      - results
    BackendEvent:
      type: object
      properties:
        action:
          type: string
        annotation:
          description: A list for ANNOTATIONS_CREATED, as is `task`.
          anyOf:
          - type: object
            additionalProperties: {}
          - type: array
            items:
              type: object
              additionalProperties: {}
        annotations:
          type: array
          items:
            type: object
            additionalProperties: {}
        task:
          anyOf:
          - type: object
            additionalProperties: {}
          - type: array
            items:
              type: object
              additionalProperties: {}
        tasks:
          type: array
          items:
            type: object
            additionalProperties: {}
        project:
          type: object
          additionalProperties: {}
      required:
      - action
    Learned:
      type: object
      properties:
        labels:
          type: integer
        examples:
          type: integer
        ignored:
          type: integer
      required:
      - examples
      - ignored
      - labels
    RecommenderQuestion:
      type: object
      properties:
        typeSystem:
          type: string
        metadata:
          type: object
          properties:
            layer:
              type: string
            feature:
              type: string
          required:
          - feature
          - layer
        document:
          type: object
          properties:
            xmi:
              type: string
          required:
          - xmi
      required:
      - document
      - metadata
      - typeSystem
    RecommendedDocument:
      type: object
      properties:
        document:
          type: string
      required:
      - document
    RecommenderLesson:
      type: object
      properties:
        typeSystem:
          type: string
        metadata:
          type: object
          properties:
            layer:
              type: string
            feature:
              type: string
          required:
          - feature
          - layer
        documents:
          type: array
          items:
            type: object
            properties:
              xmi:
                type: string
            required:
            - xmi
      required:
      - documents
      - metadata
      - typeSystem
    NewKey:
      type: object
      properties:
        name:
          type: string
          description: What the key is for.
        tagger:
          anyOf:
          - type: string
          - type: 'null'
          description: The id of the one tagger that it serves. Without it, the key is read-only.
      required:
      - name
      additionalProperties: false
    IssuedKey:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        scope:
          type: string
          enum:
          - full
          - read
          - tagger
        tagger:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        revoked_at:
          type:
          - string
          - 'null'
          format: date-time
        key:
          type: string
        inception_url:
          type: string
        label_studio_url:
          type: string
      required:
      - created_at
      - id
      - key
      - name
      - revoked_at
      - scope
      - tagger
    Key:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        scope:
          type: string
          enum:
          - full
          - read
          - tagger
        tagger:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        revoked_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - created_at
      - id
      - name
      - revoked_at
      - scope
      - tagger
    Health:
      type: object
      properties:
        status:
          type: string
        version:
          type: string
        workers:
          type: integer
      required:
      - status
      - version
    Methods:
      type: object
      properties:
        models:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              options:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                    help:
                      type: string
                    default: {}
                    required:
                      type: boolean
                    schema:
                      type: object
                      additionalProperties: {}
                  required:
                  - default
                  - help
                  - name
                  - required
                  - schema
            required:
            - help
            - name
            - options
        weightings:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              options:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                    help:
                      type: string
                    default: {}
                    required:
                      type: boolean
                    schema:
                      type: object
                      additionalProperties: {}
                  required:
                  - default
                  - help
                  - name
                  - required
                  - schema
            required:
            - help
            - name
            - options
        algorithms:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              options:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                    help:
                      type: string
                    default: {}
                    required:
                      type: boolean
                    schema:
                      type: object
                      additionalProperties: {}
                  required:
                  - default
                  - help
                  - name
                  - required
                  - schema
            required:
            - help
            - name
            - options
        measures:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              options:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                    help:
                      type: string
                    default: {}
                    required:
                      type: boolean
                    schema:
                      type: object
                      additionalProperties: {}
                  required:
                  - default
                  - help
                  - name
                  - required
                  - schema
            required:
            - help
            - name
            - options
        presets:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              options:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                    help:
                      type: string
                    default: {}
                    required:
                      type: boolean
                    schema:
                      type: object
                      additionalProperties: {}
                  required:
                  - default
                  - help
                  - name
                  - required
                  - schema
            required:
            - help
            - name
            - options
        formats:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              options:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                    help:
                      type: string
                    default: {}
                    required:
                      type: boolean
                    schema:
                      type: object
                      additionalProperties: {}
                  required:
                  - default
                  - help
                  - name
                  - required
                  - schema
            required:
            - help
            - name
            - options
        upload:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              default: {}
              required:
                type: boolean
              schema:
                type: object
                additionalProperties: {}
            required:
            - default
            - help
            - name
            - required
            - schema
        corpus:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              default: {}
              required:
                type: boolean
              schema:
                type: object
                additionalProperties: {}
            required:
            - default
            - help
            - name
            - required
            - schema
        spec:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              default: {}
              required:
                type: boolean
              schema:
                type: object
                additionalProperties: {}
            required:
            - default
            - help
            - name
            - required
            - schema
        contrast:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              default: {}
              required:
                type: boolean
              schema:
                type: object
                additionalProperties: {}
            required:
            - default
            - help
            - name
            - required
            - schema
        separability:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              help:
                type: string
              default: {}
              required:
                type: boolean
              schema:
                type: object
                additionalProperties: {}
            required:
            - default
            - help
            - name
            - required
            - schema
      required:
      - algorithms
      - contrast
      - corpus
      - formats
      - measures
      - models
      - presets
      - separability
      - spec
      - upload
      - weightings
  responses:
    Problem:
      description: A problem, with a stable `code` and a `detail` that says what to do.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unprocessable Entity
            status: 422
            code: unknown_name
            detail: 'Unknown layer ''frist''. Did you mean ''first''? Choose from: all, first.'
            field: algorithms[0].layer
            choices:
            - all
            - first
    TooLong:
      description: gunicorn's own answer to a URL of over 4,094 bytes.
      content:
        text/html: {}
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
    basic:
      type: http
      scheme: basic
