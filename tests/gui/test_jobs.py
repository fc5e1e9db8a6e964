"""Jobs give way to the window, but never keep it waiting."""

import threading

import pytest
from PySide6.QtCore import QObject

from nbdesk.gui.jobs import Job, precedence


@pytest.fixture
def job(qapp, monkeypatch):
    monkeypatch.setattr(precedence, "_LONGEST_PAUSE", 60)
    owner = QObject()
    job = Job(owner)
    yield job
    job.shut_down()


def test_a_job_pauses_at_its_next_step_while_the_window_is_at_work(job):
    may_step = threading.Event()
    has_stepped = threading.Event()
    job.start(lambda progress: (may_step.wait(), progress(0.5), has_stepped.set()), print, patience=0)
    with precedence.window_first():
        may_step.set()
        assert not has_stepped.wait(0.1)
    assert has_stepped.wait(30)


def test_a_job_that_the_window_waits_for_does_not_pause(job):
    results = []
    job.start(lambda progress: (progress(0.5), "counted")[1], results.append, patience=20)
    assert results == ["counted"]
