import json

import pytest

from rerack_cli.main import main


@pytest.fixture
def rerack(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its status with its JSON or its complaint."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([*map(str, words), "--json"])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out else err

    return run
