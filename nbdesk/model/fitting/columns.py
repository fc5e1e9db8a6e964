"""From one column, or a pair of them, to its likelihood."""

from dataclasses import dataclass

from nbdesk.model.kinds import Kind, learners_of
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.joined import Pair, pair_slots
from nbdesk.model.rows import LearnedColumn
from nbdesk.model.statistics.counts import Counts, SlotTally, check_table_size, contingency_table
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.tally import TrainingColumn
from nbdesk.table.column import Codes


def learn_column(kind: Kind, training: TrainingColumn) -> LearnedColumn:
    method = training.method
    tallies = []
    likelihoods = []
    for each in learners_of(kind, method):
        tally = each.count(training)
        tallies.append(tally)
        likelihoods.append(
            each.likelihood(training.column.attribute, tally.statistics, training.labels.names, method)
        )
    return LearnedColumn(training.column, kind, method, tuple(tallies), tuple(likelihoods))


@dataclass(frozen=True, eq=False)
class Pairable:
    """A column whose one likelihood is a table of counts."""

    likelihood: Counted
    slot_of_row: Codes


def pairable(learned: LearnedColumn) -> Pairable | None:
    match learned.likelihoods, learned.tallies:
        case (Counted() as likelihood,), (SlotTally() as tally,):
            return Pairable(likelihood, tally.slot_of_row)
    return None


def learn_pair(first: Pairable, second: Pairable, labels: Labels) -> tuple[Pair, SlotTally[Counts]]:
    size = len(first.likelihood.table) * len(second.likelihood.table) + 1
    check_table_size(first.likelihood.name, size, labels)
    slots = pair_slots(first.likelihood, second.likelihood, first.slot_of_row, second.slot_of_row)
    table = contingency_table(slots, size, labels.of_row, len(labels) + 1, labels.cases)
    tally = SlotTally(Counts(table[:, :-1]), slots, labels.of_row, table)
    return Pair(first.likelihood, second.likelihood, tally.statistics), tally
