import pytest

from queens_rs import read_games, write_games


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "record.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_games(path, **options)

    return read


@pytest.fixture
def round_trip(tmp_path):
    def round_trip(extension, games):
        write_games(tmp_path / f"games.{extension}", games)
        return read_games(tmp_path / f"games.{extension}")

    return round_trip
