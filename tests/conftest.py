import signal

import pytest
from hypothesis import settings

lazy from tests.support import Guest, compile_guests

pytest.register_assert_rewrite("tests.support")

# A failure in CI must fail again on a developer's machine, however busy either is.
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# A shell starts a background job with Ctrl-C ignored, which the programs that we interrupt would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _compile_selected_guests(request):
    """Guests that are parameters of the selected tests are compiled together, before the first test."""
    calls = [item.callspec for item in request.session.items if hasattr(item, "callspec")]
    compile_guests(value for call in calls for value in call.params.values() if isinstance(value, Guest))


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    """A cache directory of this test's own. A VM started under it must build its kernel anew."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("TJVM_CACHE", str(folder))
    return folder
