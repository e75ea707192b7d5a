import pytest

from tests.host.web.table import Table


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
