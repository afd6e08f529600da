"""Tables, migrations and queries: the only code that speaks SQL. It is not public API."""

from senseline_store._backup import BackupError, back_up, restore
from senseline_store._changes import (
    apply_edit,
    change_inventory,
    has_request,
    list_changes,
    note_request,
    rename_senses,
    undo,
)
from senseline_store._corpora import (
    copy_upload,
    drop_unused_uploads,
    drop_upload,
    forget_corpus,
    save_early,
    save_upload,
)
from senseline_store._database import (
    API_CONNECTIONS,
    Conflict,
    Database,
    Tx,
    Unavailable,
    UnknownSchemaError,
    is_full,
    is_transient,
    new_id,
)
from senseline_store._datasets import (
    StoredDataset,
    as_of,
    delete_dataset,
    get_dataset,
    list_datasets,
    occurrences_named,
    positions_of,
    rename_dataset,
    senses_given,
)
from senseline_store._examples import (
    count_examples,
    example_origins,
    has_training,
    load_examples,
    load_training,
    replace_examples,
    save_example_features,
    set_training,
)
from senseline_store._jobs import (
    ACTIVE,
    STATUSES,
    Job,
    active_job_ids,
    add_job,
    add_warnings,
    count_active_jobs,
    count_jobs,
    delete_job,
    drop_unused_jobs,
    end_job,
    get_job,
    job_with_key,
    list_jobs,
    reopen_job,
    set_message,
    update_job,
)
from senseline_store._keys import (
    FIRST_OWNER,
    Key,
    add_key,
    find_key,
    has_keys,
    list_keys,
    new_owner,
    revoke_key,
)
from senseline_store._labels import (
    Appended,
    append_labels,
    confirmed_senses,
    label_origins,
    labelled_by,
    read_log,
    revision,
)
from senseline_store._predictions import (
    PredictionRequest,
    add_request,
    claim_request,
    count_requests,
    drop_abandoned_requests,
    drop_request,
    free_requests,
    poll_reply,
    save_reply,
    unclaimed_requests,
)
from senseline_store._records import StoredRecords, drop_failures, drop_records, pack_records, save_records
from senseline_store._refused import keep_refused, load_refused
from senseline_store._senses import as_named_now, encoded_by, keeping, load_sense_set, open_editor
from senseline_store._source import ForgetfulSource, StoredSource, all_positions, matching, read_lines
from senseline_store._storage import (
    check_quota,
    delete_piecemeal,
    evict_artefacts,
    keep_reserve,
    release_reserve,
)
from senseline_store._tables import now
from senseline_store._taggers import (
    add_tagger,
    clear_errors,
    count_changes,
    failed_words,
    lock_taggers,
    mark_changed,
    newest_tagger,
    stale_words,
    unencoded_words,
    update_tagger_word,
    word_changes,
    word_state,
)
from senseline_store._units import (
    BUCKETS,
    HEARTBEAT_SECONDS,
    Payload,
    Unit,
    add_units,
    all_counts,
    beat,
    claim_unit,
    count_outcome,
    count_units,
    drop_dead_slots,
    drop_slot,
    expire_lease,
    expired_units,
    first_queued_unit,
    forget_workers,
    hand_back_unit,
    hand_back_units,
    has_units,
    is_only_unit,
    job_of_unit,
    live_slots,
    lost_units,
    release_units,
    remove_unit,
    renew_lease,
    slots_of,
)
from senseline_store._uploading import add_dataset, drop_abandoned_uploads
