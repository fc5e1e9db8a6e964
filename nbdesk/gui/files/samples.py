"""The samples that come with the program. All their rows are made up."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from nbdesk import RESOURCES
from nbdesk.language import N_, _
from nbdesk.language.catalogue import language

if TYPE_CHECKING:
    from nbdesk.document import Document


@dataclass(frozen=True)
class Sample:
    stem: str
    name: str
    description: str
    holds_probabilities: bool = False

    def open(self) -> "Document":
        # The welcome page lists the samples before these slow imports are done.
        from nbdesk.document import Document
        from nbdesk.document.sources.opening import open_document
        from nbdesk.document.sources.typed import read_typed_document
        from nbdesk.model.statistics.method import TextModel
        from nbdesk.sheets import ImportOptions

        path = RESOURCES / "samples" / f"{self.stem}.{language()}.csv"
        name = _("{name} (made-up sample)").format(name=_(self.name))
        if self.holds_probabilities:
            document, _notices = read_typed_document(path, name, ImportOptions())
            return document
        state = open_document(path).state
        settings = state.settings
        if settings.has_text:
            settings = replace(settings, text_model=TextModel.PRESENT)
        return Document(replace(state, source=None, settings=settings), name)


SAMPLES = (
    Sample("melons", N_("Melons"), N_("Ripe or not? Ten made-up rows to check with a pencil.")),
    Sample("apples", N_("Apples"), N_("Three grades from weights and looks: 300 made-up rows.")),
    Sample("messages", N_("Messages"), N_("A spam filter from ten invented messages, Chinese and English.")),
    Sample(
        "stalk",
        N_("The fallen stalk"),
        N_("Bayes' rule from four made-up probabilities, with no rows."),
        holds_probabilities=True,
    ),
)
