"""The sentence for each notice code. A pair is a singular and a plural."""

from nbdesk.wording.language import N_, Nn_

Template = str | tuple[str, str]

SKIPPED = {
    "titles": Nn_("{count} title row", "{count} title rows"),
    "units": Nn_("{count} row of units", "{count} rows of units"),
    "headers": Nn_("{count} repeated header", "{count} repeated headers"),
    "blanks": Nn_("{count} blank row", "{count} blank rows"),
    "totals": Nn_("{count} total row", "{count} total rows"),
    "notes": Nn_("{count} row of notes", "{count} rows of notes"),
    "beyond": Nn_("{count} row below the chosen last row", "{count} rows below the chosen last row"),
}

CAUSES = {
    "disk_full": N_("The disk is full."),
    "locked": N_("It is read-only, or open in another program such as Excel."),
    "no_folder": N_("Its folder does not exist."),
    "is_folder": N_("That is a folder."),
    "other": N_("The system refused."),
}

_FILES: dict[str, Template] = {
    "no_such_file": N_("There is no such file."),
    "not_a_table": N_("This is not a table. nbdesk opens xlsx, xlsm, xls, xlsb, ods, CSV and TSV files."),
    "page_without_table": N_(
        "This is a web page or XML file with no table in it. Open it in Excel and save it as xlsx."
    ),
    "no_data": N_("There is no data: it is empty."),
    "password": N_("The file is password-protected. Open it in Excel and save a copy without the password."),
    "damaged": N_("The file is damaged, or is not what its name says ({detail})."),
    "cannot_read": N_("{file} cannot be read. {cause} ({detail})"),
    "cannot_write": N_("{file} was not written, and nothing on the disk has changed. {cause} ({detail})"),
    "file_too_large": N_("The file is larger than the limit of {limit} MiB."),
    "unpacks_too_large": N_("The file unpacks to more than the limit of {limit} MiB."),
    "too_many_rows": N_("The table has more rows than the limit of {limit}."),
    "too_many_columns": N_("The table has more columns than the limit of {limit}."),
    "too_many_cells": N_("The table has more cells than the limit of {limit}."),
    "sheet_too_large": N_(
        "The sheet is too large: it reaches as far as cell {cell}. If that is a stray value, "
        "delete it in Excel (Ctrl+End goes there) and save again."
    ),
    "out_of_memory": N_("The file is too large to read: it may have a stray value far outside its table."),
    "no_memory": N_("There is not enough memory for that. Close other programs and try again."),
    "no_such_sheet": N_("There is no sheet {sheet}. The workbook has {sheets}."),
    "no_mail": N_(
        "There is no mail in it. nbdesk reads a folder with one subfolder of .eml, .txt or mbox files per "
        "class."
    ),
    "not_mail": N_("This is neither a mail nor a text file."),
    "outlook_message": N_(
        "Outlook's .msg files cannot be read. Save the mail from Outlook as .eml or as text."
    ),
    "several_mails": Nn_(
        "The file holds {count} mail. Drop one mail here.",
        "The file holds {count} mails. Drop one mail here.",
    ),
    "too_many_files": N_("The folder has more files than the limit of {limit}."),
    "no_sheets": N_("There is no sheet {sheet}: only workbooks have sheets."),
    "unknown_encoding": N_("There is no encoding called {encoding}."),
    "wrong_encoding": N_("Line {line} is not {encoding} text. Choose another encoding."),
    "blank_header_row": N_("Row {number} is blank, so it cannot be the header."),
    "newer_project": N_(
        "This project was saved by the newer nbdesk {version} in format {format}; this one reads up to "
        "format {known}. Please update nbdesk."
    ),
    "unknown_format": N_("{file} cannot be written: its name must end in one of {formats}."),
    "too_long_for_excel": N_("An Excel sheet holds only {limit} rows. Save the table as CSV instead."),
    "cell_too_long": N_(
        "Row {row} has a cell with more than the {limit} characters that Excel holds. Use CSV."
    ),
    "text_in_workbook": N_(
        "A workbook cannot classify by {columns}: Excel's formulas cannot cut a text into words. Set it to "
        "“ignore”, or export a report."
    ),
    "model_too_large_for_excel": N_("The probability tables have more rows than an Excel sheet holds."),
    "overwrites_source": N_("{file} is one of the files being read. Choose another name for the output."),
}

_IMPORT: dict[str, Template] = {
    "skipped_rows": N_("Skipped {rows}."),
    "sheet_chosen": N_("Read sheet {sheet}, one of {count}."),
    "encoding_guessed": N_("Guessed the encoding {encoding}."),
    "unread_files": Nn_("{count} file could not be read.", "{count} files could not be read."),
    "garbled_files": Nn_(
        "{count} file has characters that its encoding cannot explain: {file}.",
        "{count} files have characters that their encoding cannot explain, first {file}.",
    ),
    "unread_file": N_("{file} was left out: it is not readable as mail or text."),
    "unread_outlook": N_(
        "{file} was left out: it is an Outlook .msg file. Save it from Outlook as .eml or as text."
    ),
    "no_header": N_("Found no header, so the columns are lettered."),
    "two_row_header": N_("Read a header of two rows."),
    "merged_cells": Nn_("Filled {count} merged cell down.", "Filled {count} merged cells down."),
    "unnamed_columns": Nn_("Named a blank heading {columns}.", "Named blank headings {columns}."),
    "repeated_names": Nn_("Renamed a repeated heading {columns}.", "Renamed repeated headings {columns}."),
    "stray_quotes": Nn_(
        "Kept {count} stray quotation mark as text.", "Kept {count} stray quotation marks as text."
    ),
    "decimal_comma": N_("Read decimal commas in {columns}."),
    "ambiguous_number": N_(
        "{value} in {column} could have a decimal mark or a thousands mark; it was read as {read}."
    ),
    "long_rows": Nn_(
        "Row {row} is longer than the header, so its cells may have shifted. See column {column}.",
        "{count} rows are longer than the header, so their cells may have shifted. The first is row {row}.",
    ),
    "uncomputed_formulas": N_(
        "Some formulas have no stored result and were read as blank. Save the workbook again in Excel."
    ),
    "misfit_cells": Nn_(
        "{value} in {column}, row {row}, is not a number and counts as missing.",
        "{count} cells in {column} are not numbers and count as missing, first {value} in row {row}.",
    ),
    "mixed_units": Nn_(
        "{column} mixes units ({units}): {value} in row {row} counts as missing.",
        "{column} mixes units ({units}): {count} cells count as missing, first {value} in row {row}.",
    ),
    "unit_assumed": Nn_(
        "{count} number in {column} has no unit and is read as {unit}.",
        "{count} numbers in {column} have no unit and are read as {unit}.",
    ),
    "merged_spellings": Nn_(
        "{spellings} count as one value in {column}.",
        "{count} values have several spellings, such as {spellings} in {column}.",
    ),
    "looks_numeric": N_("{column} holds measurements, but each is counted as a category of its own."),
    "ignored_id": N_("Ignoring {columns}: row numbers or IDs."),
    "ignored_name": N_("Ignoring {columns}: names."),
    "ignored_date": N_("Ignoring {columns}: dates."),
    "ignored_unique": N_("Ignoring {columns}: nearly every row is different."),
    "ignored_remark": N_("Ignoring {columns}: occasional remarks."),
    "ignored_overflow": N_("Ignoring {columns}: cells beyond the header."),
    "class_guessed": N_("Is {column} the column to predict?"),
}

_EDITING: dict[str, Template] = {
    "blank_name": N_("A column needs a name."),
    "blank_value": N_("Choose or type a value."),
    "blank_item": N_("Fill in the form first."),
    "empty_clipboard": N_("There is no table on the clipboard. Copy some cells in Excel first."),
    "too_much_to_copy": N_(
        "That is more than the {limit} cells that can be copied. Export the table instead."
    ),
    "column_needed": N_("The columns for the class and its prior are needed."),
    "nothing_selected": N_("Select a row first."),
    "already_added": N_("That entry is already in the table."),
    "nothing_to_accept": N_("Select rows that have a class and are not in the table yet."),
    "all_rows_have_class": N_("Every row of the table already has a class."),
    "name_taken": N_("There is already a column called {column}."),
    "last_column": N_("A table needs at least one column."),
    "source_changed": N_("{file} has changed since it was read."),
    "edited_cells": Nn_(
        "Your edit in {column}, row {row}: {old} to {new}.",
        "Your {count} edits in {column}, the first in row {row}: {old} to {new}.",
    ),
    "deleted_rows": Nn_(
        "The row that you deleted comes back.", "The {count} rows that you deleted come back."
    ),
    "columns_going": N_("Not in the file, and so removed: {columns}."),
    "deleted_columns": N_("Deleted here, and coming back: {columns}."),
    "moved_columns": N_("The columns go back to the file's order."),
    "added_rows_going": Nn_(
        "The row that you added is removed.", "The {count} rows that you added are removed."
    ),
}

_TRAINING: dict[str, Template] = {
    "no_class_column": N_("Choose the column to predict: the one that holds each row's class."),
    "no_rows": N_(
        "There is nothing to learn from yet. Add rows with a class in {column}: at least two classes."
    ),
    "one_class": N_("Every row has the one class {value}. Add rows of a second class in {column}."),
    "too_many_classes": N_("{column} has more different values than the limit of {limit} classes."),
    "too_many_values": N_(
        "{column} has {count} different values, too many for this many classes. Ignore it."
    ),
    "no_such_column": N_("There is no column {column}. The table has {columns}."),
    "bad_kind": N_("{value} is not a kind of column. The kinds are {kinds}."),
    "bad_text_model": N_("{value} is not a text model. They are {models}."),
    "bad_smoothing": N_("Smoothing must be a number from 0 to {limit}, not {value}."),
    "bad_prior": N_("The prior of {name} must be a number such as 0.7, 70 % or 7/10, not {value}."),
    "bad_cut": N_("{value} is not a number. Type the cuts with spaces between them, such as 18 30 65."),
    "bad_probability": N_("{value} in {column}, row {row}, is not a probability such as 0.8, 80 % or 4/5."),
    "no_probability": N_("Type a probability in {column}, row {row}: 0.8, 80 % or 4/5."),
    "class_needs_name": N_("The class in row {row} needs a name of its own."),
    "needs_two_classes": N_("Type at least two classes, each with its prior."),
    "no_evidence": N_("Type how likely a piece of evidence is in each class."),
    "priors_all_zero": N_("At least one prior must be more than zero."),
    "priors_normalised": N_("The priors add up to {total}, not 1, so each is divided by that."),
    "priors_incomplete": N_("No prior was typed for {classes}, so all priors are counted from the rows."),
    "rows_without_class": Nn_(
        "{count} row has no class and is not trained on.",
        "{count} rows have no class and are not trained on.",
    ),
    "no_inputs": N_("There is no column to predict from. Add one, or change an ignored column's kind."),
    "class_without_values": N_("{column} has no value in any row of {classes}, so it adds no factor."),
    "class_without_values_smoothed": N_(
        "{column} has no value in any row of {classes}; its factor there comes from smoothing alone."
    ),
    "constant_column": N_("{column} is the same in every row, so it adds no factor."),
    "no_spread": N_(
        "{column} does not vary within {classes}. The standard deviation there is taken as {deviation}, "
        "from the smallest gap between the column's values."
    ),
    "extreme_value": N_("{value} in {column}, row {row}, is far from all other values. Is it mistyped?"),
}

_VERDICTS: dict[str, Template] = {
    "unseen_value": N_("No training row has {value} in {column}, so it adds no factor."),
    "not_a_number": N_("{column} needs a number, and {value} is not one."),
    "not_evidence": N_("{column} can be “observed”, “absent” or “unknown”, not {value}."),
    "batch_score": Nn_(
        "Right on {right} of the {count} row with a true class ({share}).",
        "Right on {right} of the {count} rows with a true class ({share}).",
    ),
    "other_unit": N_("{column} is measured in {unit}, and {value} is not."),
    "unit_passed_over": N_("{column} has no unit, so the unit in {value} is taken to be the column's."),
    "outside_range": N_("{value} is outside the training range of {column}, {least} to {greatest}."),
    "zero_count": N_("No row of {classes} has {value} in {column}, and that one zero rules it out."),
    "zero_absent": N_(
        "This text lacks a word that every text of {classes} has, and that one zero rules it out."
    ),
    "no_known_word": N_("No word of this {column} is known from training."),
    "zero_evidence": N_("Under {classes}, this answer to {column} is impossible, which rules it out."),
    "zero_prior": N_("A prior of zero rules out {classes}."),
    "all_zero": N_("Every numerator is zero, so no class can be chosen."),
    "tie": N_("{classes} have equal numerators, so no class is chosen."),
    "prior_only": N_("No field adds a factor, so the prior alone decides."),
    "blanks_track_class": N_("Blanks in {columns} go with the class, but are skipped."),
    "unused_item": N_("{column} is not used for prediction, so its value makes no difference."),
    "bad_pair": N_("{value} should be a column, an equals sign and a value."),
    "repeated_item": N_("{column} is given twice."),
    "no_common_column": N_("No column in common: the model needs {columns}, and these rows have {found}."),
    "missing_columns": N_("These rows have no column for {columns}, so the results are worked out without."),
}

_CHECKING: dict[str, Template] = {
    "too_few_rows": Nn_(
        "With {count} row, there are too few to tell how well it does on new ones.",
        "With {count} rows, there are too few to tell how well it does on new ones.",
    ),
    "no_better_than_baseline": N_(
        "On new rows, this model is not clearly better than always answering {name}."
    ),
    "leak": N_("{column} gives the answer away. If it is only known afterwards, the score is an illusion."),
    "duplicate_columns": N_("{column} says nearly the same as {other}, so that is counted twice."),
    "duplicate_rows": Nn_(
        "{count} row is a copy of another, which flatters the score.",
        "{count} rows are copies of others, which flatters the score.",
    ),
    "small_class": N_(
        "Fewer than {least} rows of {classes}: too few to learn from. Add more, or merge the class with "
        "another."
    ),
    "tuned": N_(
        "Tuned. On rows that it had not seen, it went from {before} right to {after}, and its log loss "
        "from {loss_before} to {loss_after}."
    ),
    "tuning_no_help": N_(
        "Tuning does not help here ({before} right against {after} tuned; log loss {loss_before} against "
        "{loss_after}), so the model stays plain."
    ),
    "too_few_to_tune": N_(
        "Tuning needs at least {limit} rows and a column to predict from, so the model stays plain."
    ),
    "tuning_due": N_(
        "The table or its settings have changed since tuning. The counts are up to date, but the weights "
        "are not."
    ),
    "threshold_reached": N_("The threshold decided, not the larger numerator: {name} reaches {threshold}."),
    "threshold_missed": N_(
        "The threshold decided, not the larger numerator: {name} falls short of {threshold}."
    ),
    "threshold_unused": N_(
        "The threshold is not in force: it needs exactly two classes, its own among them."
    ),
    "bad_threshold": N_(
        "A threshold is one of two classes and a share between 0 and 1, such as spam=0.9, not {value}."
    ),
    "nothing_to_check": N_("Given probabilities have no rows to check them on."),
}

MESSAGES = _CHECKING | _FILES | _IMPORT | _EDITING | _TRAINING | _VERDICTS
