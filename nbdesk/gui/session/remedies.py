"""A notice as the window shows it: its sentence, how much it matters, and the buttons that deal with it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nbdesk.document import State
from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import DeleteRows
from nbdesk.document.edits.cells import fill
from nbdesk.document.edits.typed import as_values
from nbdesk.gui.session.merging import merge_classes
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.notices.entry import Entry, Remedy
from nbdesk.language import _
from nbdesk.language.phrases import joined
from nbdesk.model.evaluation.copies import copied_rows
from nbdesk.model.fitting.fit import fit
from nbdesk.model.guessing.column_kind import guess_kind
from nbdesk.model.kinds import Kind
from nbdesk.model.settings import Settings
from nbdesk.model.training.options import Options
from nbdesk.notices import Notice, Progress
from nbdesk.notices.cells import constant_varies, count_guessed, looks_numeric, missing_or_value
from nbdesk.notices.evaluation import (
    duplicate_columns,
    duplicate_rows,
    leak,
    small_class,
    threshold_out_of_reach,
    tuning_due,
    tuning_would_calibrate,
    tuning_would_help,
    tuning_would_help_sample,
    tuning_would_save,
)
from nbdesk.notices.layout import (
    cells_left_out,
    group_labels,
    seems_sideways,
    sheet_without_class,
    sheets_alike,
)
from nbdesk.notices.notice import Declaration
from nbdesk.notices.training import (
    blanks_track_class,
    class_without_values_smoothed,
    classes_without_values_smoothed,
    costs_reward_mistakes,
    costs_unused,
    never_chosen,
    no_spread,
    no_spread_in_several,
    one_class,
    rows_without_class,
    seems_typed,
    too_many_choices,
    too_many_values,
    values_typed_apart,
)
from nbdesk.notices.verdicts import (
    all_zero,
    ignored_recurs,
    tuned_columns_changed,
    unknown_not_blank,
    zero_absent,
    zero_count,
    zero_lacking,
)
from nbdesk.table import Item, Rows

_OFFERS = (seems_typed, seems_sideways, sheets_alike, sheet_without_class)
_OFFERS_TO_TUNE = (tuning_would_help, tuning_would_help_sample, tuning_would_calibrate, tuning_would_save)
_SUMMED_UP: dict[Declaration[...], Declaration[...]] = {
    class_without_values_smoothed: classes_without_values_smoothed,
    no_spread: no_spread_in_several,
}
"""Notices that ask for nothing and can come for every column, and the one that stands for several."""


def entries(session: Session, notices: Sequence[Notice]) -> list[Entry]:
    """The most serious come first, after one offer about a whole sheet, which may mend them."""
    first_offer = next((each for each in notices if each.is_a(*_OFFERS)), None)
    in_order = sorted(
        _summed_up(notices),
        key=lambda each: (each is not first_offer, -each.severity.value, not each.is_a(*_OFFERS)),
    )
    return [Entry.of(each, _remedies(session, each) or _on_source(session, each)) for each in in_order]


def _summed_up(notices: Sequence[Notice]) -> list[Notice]:
    kept = list(notices)
    for single, several in _SUMMED_UP.items():
        columns = [each.args["column"] for each in notices if each.is_a(single)]
        if len(columns) > 1:
            kept = [each for each in kept if not each.is_a(single)]
            kept.append(several(columns=columns))
    return kept


def _on_source(session: Session, notice: Notice) -> tuple[Remedy, ...]:
    """For a notice about the file that the table came from, and not one about a sheet to classify."""
    source = session.state.source
    if source is None:
        return ()
    is_from_reading = any(notice is each for each in source.notices)
    if not (is_from_reading or notice.is_a(sheets_alike, sheet_without_class)):
        return ()
    options = source.options

    def reread(label: str, **changes: Any) -> tuple[Remedy, ...]:
        return (Remedy(label, lambda: session.reread_wanted.emit(replace(options, **changes))),)

    match notice.code:
        case seems_sideways.code:
            return reread(_("Turn it"), transpose=True, header_row=None, last_row=None, fill_down=None)
        case group_labels.code:
            return reread(_("Fill down"), fill_down=(*(options.fill_down or ()), notice.args["column"]))
        case sheets_alike.code:
            return reread(_("Add the rows"), add_sheet=(*(options.add_sheet or ()), *notice.args["sheets"]))
        case sheet_without_class.code:
            return (Remedy(_("Classify them"), lambda: session.sheet_wanted.emit(notice.args["sheet"])),)
        case cells_left_out.code:
            return (Remedy(_("Show"), session.options_wanted.emit),)
    return ()


def _remedies(session: Session, notice: Notice) -> tuple[Remedy, ...]:
    column = notice.args.get("column")
    names = notice.args.get("columns", [column])

    def on_columns(label: str, **changes: object) -> tuple[Remedy, ...]:
        def apply() -> None:
            present = session.state.ids_of(names)
            session.change_settings(label, lambda now: now.with_columns(present, **changes))

        return (Remedy(label, apply),)

    if session.is_classifier and not notice.is_a(unknown_not_blank):
        # Every other remedy would change the model, or needs its rows.
        return ()
    if "row" in notice.args:
        return (Remedy(_("Go to cell"), lambda: session.location_wanted.emit(notice.args["row"], column)),)
    match notice.code:
        case zero_count.code | zero_absent.code | zero_lacking.code | all_zero.code if (
            session.model and session.model.has_counts and not session.settings.smoothing_in_force
        ):
            return (Remedy(_("Smooth"), lambda: session.choose(_("Smoothing"), Options(smoothing="1"))),)
        case blanks_track_class.code:
            return on_columns(_("Count blank as a value"), blank_is_value=True)
        case looks_numeric.code:
            return on_columns(_("Treat as numbers"), kind=Kind.NUMBER, guess=None)
        case count_guessed.code:
            return (
                *on_columns(_("Yes"), guess=None),
                *on_columns(_("No, it is a number"), kind=Kind.NUMBER, guess=None),
            )
        case too_many_values.code | too_many_choices.code | leak.code | duplicate_columns.code:
            return on_columns(_("Ignore it"), kind=Kind.IGNORE, guess=None)
        case unknown_not_blank.code:
            return (Remedy(_("Take as blank"), lambda: session.set_item(Item(session.document.item.cells))),)
        case tuning_due.code | tuned_columns_changed.code:
            return (Remedy(_("Tune again"), session.tuning_wanted.emit),)
        case _ if notice.is_a(*_OFFERS_TO_TUNE):
            tip = _("Turn the model into a scorecard, whose points are added. It can be undone.")
            return (Remedy(_("Tune"), session.tuning_wanted.emit, tip),)
        case duplicate_rows.code:
            label = _("Delete the copies")
            return (Remedy(label, lambda: session.do_slowly(label, _without_copies)),)
        case small_class.code:
            return (
                Remedy(_("Merge…"), lambda: merge_classes(session, notice.args["classes"])),
                Remedy(_("Show them"), lambda: _show_classes(session, notice.args["classes"])),
            )
        case missing_or_value.code:
            return (Remedy(_("It is a value"), lambda: _take_as_value(session, notice.args["word"])),)
        case constant_varies.code:
            return (Remedy(_("Use it"), lambda: _guess_again(session, names)),)
        case ignored_recurs.code:
            return (Remedy(_("Use its words"), lambda: _use_words(session, names)),)
        case one_class.code if len(blanks := _rows_without_class(session.state)) > 1:
            label = _("Blanks are the other class")
            other = _("not {value}").format(value=notice.args["value"])
            return (Remedy(label, lambda: session.do(label, fill(blanks, names, other))),)
        case costs_unused.code | never_chosen.code | costs_reward_mistakes.code:
            return (Remedy(_("Costs…"), session.costs_wanted.emit),)
        case values_typed_apart.code:
            label = _("Make them one column")
            return (Remedy(label, lambda: _join_values(session, label)),)
        case threshold_out_of_reach.code:
            label = _("Drop the threshold")
            return (Remedy(label, lambda: session.change_settings(label, _without_threshold)),)
        case seems_typed.code:
            return (Remedy(_("Read it as such"), session.as_typed_wanted.emit),)
        case rows_without_class.code:
            return (Remedy(_("Classify them"), session.unlabelled_wanted.emit),)
    return ()


def _join_values(session: Session, label: str) -> None:
    """Of every set that was typed apart, since a book that writes one so writes them all so."""
    if model := session.trained_model():
        sets = [each.args["names"] for each in model.notices if each.is_a(values_typed_apart)]
        session.do(label, as_values(session.state, sets))


def _without_threshold(settings: Settings) -> Settings:
    return replace(settings, threshold=None)


def _rows_without_class(state: State) -> Rows:
    """Less those that are blank altogether, as in a table that is being typed."""
    if (class_column := state.settings.class_column) is None:
        return np.zeros(0, np.intp)
    blanks = np.flatnonzero(state.table[class_column].codes == 0)
    return blanks[np.any([column.codes[blanks] != 0 for column in state.table.columns], 0)]


def _take_as_value(session: Session, word: str) -> None:
    def change(settings: Settings) -> Settings:
        others = tuple(each for each in settings.reading.missing_words if each != word)
        return replace(settings, reading=replace(settings.reading, missing_words=others))

    session.change_settings(_("Missing values"), change)


def _guess_again(session: Session, names: list[str]) -> None:
    def change(settings: Settings) -> Settings:
        table = session.state.table
        guessed = {each: guess_kind(table[each], settings.reading) for each in session.state.ids_of(names)}
        return replace(settings, columns=settings.columns | guessed)

    session.change_settings(_("Change kind"), change)


def _use_words(session: Session, names: list[str]) -> None:
    """Without smoothing, each word that a class has not had would rule it out."""
    smoothing = None if session.settings.smoothing_in_force else "1"
    session.choose(_("Change kind"), Options(kinds=dict.fromkeys(names, Kind.TEXT), smoothing=smoothing))


def _without_copies(state: State, progress: Progress) -> Edit:
    return DeleteRows(copied_rows(fit(state.table, state.settings, progress=progress)))


def _show_classes(session: Session, names: list[str]) -> None:
    if model := session.trained_model():
        class_indices = [class_index for class_index, name in enumerate(model.classes) if name in names]
        rows = np.flatnonzero(np.isin(model.labels.of_row, class_indices))
        session.rows_wanted.emit(rows, joined(names))
        if len(rows):
            session.location_wanted.emit(int(rows[0]), model.class_column.name)
