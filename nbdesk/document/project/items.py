"""The history to the file's schema and back."""

from nbdesk.document.history import Record
from nbdesk.document.project import schema
from nbdesk.model.decision import Status


def stored_record(record: Record) -> schema.Record:
    return schema.Record(
        time=record.time,
        reference=record.reference,
        inputs=record.inputs,
        status=record.status.value,
        chosen=record.chosen,
        posterior=record.posterior,
        is_certain=record.is_certain,
        by_threshold=record.by_threshold,
        row_id=record.row_id,
    )


def restored_record(stored: schema.Record) -> Record:
    return Record(
        time=stored.time,
        reference=stored.reference,
        inputs=stored.inputs,
        status=Status(stored.status),
        chosen=stored.chosen,
        posterior=stored.posterior,
        is_certain=stored.is_certain,
        by_threshold=stored.by_threshold,
        row_id=stored.row_id,
    )
