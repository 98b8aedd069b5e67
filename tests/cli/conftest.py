from subprocess import CompletedProcess

import pytest
from click.testing import CliRunner

from kermesse.cli.main import main
from tests.support.relay import Relay


@pytest.fixture
def relay(api):
    with Relay(api.client) as running:
        yield running


@pytest.fixture
def kermesse(site, monkeypatch):
    """Like `site.run`, but in this process, which saves a second of start-up."""
    # The log would go on writing to the streams of a command that has ended.
    monkeypatch.setattr("logging.basicConfig", lambda **options: None)

    def run(*arguments, stdin="", charset="utf-8", **settings):
        runner = CliRunner(charset, site.environment(**settings), catch_exceptions=False)
        result = runner.invoke(main, list(map(str, arguments)), stdin)
        return CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def file(tmp_path):
    def write(text, name="file.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
