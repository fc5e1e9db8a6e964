"""Whatever kinds a spoiled table's columns are given, it can be tuned and handed over, or is refused."""

from dataclasses import replace

from nbdesk.document import Document
from nbdesk.document.cover import Cover
from nbdesk.model.fitting.fit import fit
from nbdesk.model.kinds import CHOOSABLE
from nbdesk.model.training.options import Options, with_options
from nbdesk.model.tuning.scorecard.learning import learn_tuning
from nbdesk.notices import no_progress
from nbdesk.reports.classifier import classifier_of
from tests.examples import ORDERS, PARCELS, TEXTS, applicants, crates, document_of, item_of
from tests.stress.damage import rounds, spoiled_body
from tests.stress.using import done_or_refused, use

APPLICANTS = [list(applicants(1)), *applicants(36).to_numpy().tolist()]


def test_any_kind_for_any_column(tmp_path):
    for rng in rounds(0.4):
        header, *body = rng.choice([APPLICANTS, crates(0, 30), ORDERS, PARCELS, TEXTS])
        rows = [header, *spoiled_body(body, rng)]
        kinds = {name: rng.choice(CHOOSABLE) for name in header[:-1] if rng.random() < 0.5}
        options = Options(class_column=header[-1], kinds=kinds, smoothing=rng.choice("01"))
        with done_or_refused((options, rows)):
            state = document_of(rows).state
            item = item_of(state.table, dict(zip(header[:-1], rng.choice(body), strict=False)))
            plain = fit(state.table, with_options(state.table, state.settings, options))
            tuning = learn_tuning(plain.table, plain.settings, plain.labels, no_progress)
            for model in (plain, fit(plain.table, replace(plain.settings, tuning=tuning))):
                use(Document(replace(state, settings=model.settings), "", item=item), tmp_path)
                handed = classifier_of(model, Cover("Odd"), None, least_rows=rng.choice([1, 3]))
                use(Document(handed, "", item=item), tmp_path)
