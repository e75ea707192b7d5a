import pytest

from host.web import limits
from tests.host.web.table import Table


@pytest.fixture(params=["socket", "http"])
def either_transport(request, monkeypatch):
    """Runs a test with every `Table.knock` on a WebSocket, and again on plain HTTP."""
    monkeypatch.setattr(Table, "transport", request.param)


@pytest.fixture
def time_stands_still(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 0.0)


@pytest.fixture
def new_table(tmp_path):
    tables = []

    def new_table(names=("Ann", "Bob", "Cy"), **options):
        tables.append(Table(tmp_path / "phones.json", names, **options))
        return tables[-1]

    yield new_table
    for table in tables:
        table.close()


@pytest.fixture
def table(new_table):
    return new_table().open()
