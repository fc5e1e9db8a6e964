import subprocess
import sys

import pytest

from tests.wine import IS_WINE

pytestmark = pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="no cap is set here")


def run_capped(statement):
    code = f"from nbdesk.sheets.processes import limit_memory; assert limit_memory(1 << 30); {statement}"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_system_accepts_the_cap_and_work_below_it_goes_on():
    assert run_capped("bytearray(1 << 26)").returncode == 0


@pytest.mark.xfail(IS_WINE, reason="Wine accepts a job's memory limit, and does not enforce it", strict=True)
def test_asking_for_more_than_the_cap_fails_at_once():
    assert "MemoryError" in run_capped("bytes(1 << 31)").stderr
