"""The samples that come with the program. All their rows are made up."""

from dataclasses import dataclass, replace

from nbdesk import RESOURCES
from nbdesk.document import Document
from nbdesk.document.opening import open_document
from nbdesk.model.settings import TextModel
from nbdesk.wording import N_, _
from nbdesk.wording.language import language


@dataclass(frozen=True)
class Sample:
    stem: str
    name: str
    description: str

    def open(self) -> Document:
        state = open_document(RESOURCES / "samples" / f"{self.stem}.{language()}.csv").state
        settings = replace(state.settings, text_model=TextModel.PRESENT)
        return Document(
            replace(state, source=None, settings=settings if settings.has_text else state.settings),
            _("{name} (made-up sample)").format(name=_(self.name)),
        )


SAMPLES = (
    Sample("melons", N_("Melons"), N_("Ripe or not? Ten made-up rows to check with a pencil.")),
    Sample("apples", N_("Apples"), N_("Three grades from weights and looks: 300 made-up rows.")),
    Sample("messages", N_("Messages"), N_("A spam filter from ten invented messages, Chinese and English.")),
)
