import os

import pytest
from hypothesis import HealthCheck, settings

from serving import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("YANIV_EXAMPLES", "60")),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--screenshots", metavar="DIR", help="save a picture of every screen here")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared: each test has tables of its own."""
    server = Server(tmp_path_factory.mktemp("server") / "yaniv.db")
    yield server
    server.stop()


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it."""
    server = Server(tmp_path / "yaniv.db")
    yield server
    server.stop()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
