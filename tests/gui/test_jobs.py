"""Jobs give way to the window, but never keep it waiting."""

import threading

import pytest
from PySide6.QtCore import QObject
from PySide6.QtTest import QTest

from nbdesk.document.sources.opening import open_document
from nbdesk.gui.jobs import Job
from nbdesk.gui.jobs.precedence import URGENT_JOBS, WINDOW, Precedence
from tests.examples import MELONS, write_csv


@pytest.fixture
def job(qapp, monkeypatch):
    monkeypatch.setattr(WINDOW, "longest_pause", 60)
    monkeypatch.setattr(URGENT_JOBS, "longest_pause", 60)
    owner = QObject()
    job = Job(owner)
    yield job
    job.shut_down()


def test_a_job_pauses_at_its_next_step_while_the_window_is_at_work(job):
    may_step = threading.Event()
    has_stepped = threading.Event()
    job.start(lambda progress: (may_step.wait(), progress(0.5), has_stepped.set()), repr, patience=0)
    with WINDOW.taken():
        may_step.set()
        assert not has_stepped.wait(0.1)
    assert has_stepped.wait(30)


def test_a_job_pauses_until_an_urgent_one_is_done(job):
    has_begun = threading.Event()
    may_end = threading.Event()
    has_stepped = threading.Event()
    job.start(lambda progress: (has_begun.wait(), progress(0.5), has_stepped.set()), repr, patience=0)
    urgent = Job(job, is_urgent=True)
    urgent.start(lambda _progress: (has_begun.set(), may_end.wait(30)), repr, patience=0)
    assert not has_stepped.wait(0.1)
    may_end.set()
    assert has_stepped.wait(30)


def test_a_job_that_the_window_waits_for_does_not_pause(job):
    results = []
    job.start(lambda progress: (progress(0.5), "counted")[1], results.append, patience=20)
    assert results == ["counted"]


def test_the_window_does_not_wait_again_for_a_job_that_follows_a_long_one(job, monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(Precedence, "held_for", 20)
    job.start(lambda _progress: may_end.wait(10), repr, patience=20)
    assert job.is_busy
    may_end.set()


def test_a_file_that_is_read_during_a_question_opens_only_after_the_answer(melons, tmp_path):
    session = melons.window.session
    other = write_csv(tmp_path / "other.csv", MELONS)
    may_end = threading.Event()
    asked_about = session.document

    def answer_slowly(dialog):
        may_end.set()
        QTest.qWait(500)
        assert session.document is asked_about
        dialog.reject()

    melons.window.opener.load(lambda _progress: (may_end.wait(30), open_document(other))[1])
    melons.answer(answer_slowly)
    melons.window.menus.actions["kinds"].trigger()
    melons.wait()
    assert session.document.name == "other.csv"
