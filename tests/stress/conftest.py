import pytest

from tests.gui.conftest import user

__all__ = ["user"]

pytest.register_assert_rewrite("tests.stress.comparisons")
