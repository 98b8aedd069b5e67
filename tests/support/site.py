"""One installation: a data folder and its database, to serve and to run commands on."""

import itertools
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from unittest import mock

import httpx
import psycopg
from click.testing import CliRunner

from kermesse.asgi import Settings, create_app
from kermesse.cli.main import main
from kermesse.client.in_process import in_process_client
from kermesse.storage.folder import DataFolder, database_for
from kermesse.storage.migrate import migrate
from tests.support.api import HOST_KEY, Api
from tests.support.forks import Forked
from tests.support.transport import client_of
from tests.support.waiting import eventually, is_listening

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".venv/generators"
KERMESSE = [sys.executable, "-m", "kermesse"]


def one_line_error(run):
    assert (run.returncode, run.stdout) == (1, ""), run.stderr
    (line,) = run.stderr.splitlines()
    assert line.startswith("Error: ")
    return line


class Site:
    """Settings are keywords: `moves_per_minute=5` stands for KERMESSE_MOVES_PER_MINUTE=5."""

    def __init__(self, folder, database_url=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.score_file = folder / "score.txt"
        self.sqlite_file = folder / ".kermesse" / "kermesse.db"
        self.database_url = database_url
        self.settings = {"data_dir": folder, "password_iterations": 10, "host_key": HOST_KEY}
        if database_url:
            self.settings["database_url"] = database_url
        self._running = ExitStack()
        self._logs = (folder.parent / f"{folder.name}-{n}.log" for n in itertools.count())

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        """Stop all that runs on the site. It can be opened again."""
        self._running.close()

    def use_rules(self, toml):
        self._use_file("rules_file", toml)

    def use_words(self, *words):
        self._use_file("words_file", "\n".join(words))

    def environment(self, **settings):
        chosen = self.settings | settings
        return os.environ | {f"KERMESSE_{key.upper()}": str(chosen[key]) for key in chosen}

    def migrate(self):
        DataFolder(self.folder).create()
        with closing(database_for(Settings(**self.settings))) as database:
            migrate(database)

    def open(self, **settings):
        """The service in this process, which is quick to start."""
        client = in_process_client(create_app(Settings(**self.settings | settings)))
        return Api(self._running.enter_context(client))

    def serve(self, *arguments, wait=True, command=KERMESSE, **settings):
        """A real `kermesse serve`, on a free port unless the arguments choose one."""
        server = self._start([*command, "serve", "--port", "0", *arguments], settings)
        return server.wait_until_ready() if wait else server

    def uvicorn(self, *arguments, prefix="", **settings):
        """A plain uvicorn, on a free port. The games are under `prefix`."""
        command = [sys.executable, "-m", "uvicorn", "--port", "0", "--no-access-log", *arguments]
        server = self._start(command, settings)
        eventually(lambda: "startup complete" in server.log or server.process.poll() is not None)
        return server.wait_until_ready(prefix)

    def run(self, *arguments, stdin="", **settings):
        with ExitStack() as stack:
            streams = typed, *outputs = [stack.enter_context(TemporaryFile("w+")) for _ in range(3)]
            typed.write(stdin)
            typed.seek(0)
            process = Forked([*KERMESSE, *arguments], self.environment(**settings), streams)
            status = stack.enter_context(closing(process)).wait(timeout=120)
            for output in outputs:
                output.seek(0)
            return subprocess.CompletedProcess(arguments, status, *(o.read() for o in outputs))

    def run_in_process(self, *arguments, stdin="", charset="utf-8", **settings):
        """Like `run`, but with no process of its own, and it leaves the log out."""
        runner = CliRunner(charset, self.environment(**settings), catch_exceptions=False)
        # The log would go on writing to the streams of a command that has ended.
        with mock.patch("logging.basicConfig"):
            result = runner.invoke(main, list(map(str, arguments)), stdin)
        return subprocess.CompletedProcess(
            arguments, result.exit_code, result.stdout, result.stderr
        )

    def assert_audit_passes(self):
        audit = self.run_in_process("audit")
        assert (audit.returncode, audit.stderr) == (0, ""), audit.stdout

    def connect(self):
        """A connection that goes behind the service's back, and commits each statement."""
        if self.database_url:
            return closing(psycopg.connect(self.database_url, autocommit=True))
        return closing(sqlite3.connect(self.sqlite_file, timeout=30, isolation_level=None))

    def sql(self, statement):
        with self.connect() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def players_locked(self):
        """No move can be written meanwhile."""
        with self.connect() as connection:
            if self.database_url:
                connection.execute("BEGIN; SELECT 1 FROM players FOR UPDATE")
            else:
                connection.execute("BEGIN IMMEDIATE")
            yield
            connection.rollback()

    def lock(self):
        """Holds off whoever would write score.txt."""
        return DataFolder(self.folder).lock

    def refuse_ledger_entries(self, of_player):
        """The database then refuses to store that player's rounds."""
        if self.database_url:
            self.sql(f"ALTER TABLE ledger ADD CHECK (player_id <> {of_player}) NOT VALID")
        else:
            self.sql(
                f"CREATE TRIGGER refuse BEFORE INSERT ON ledger WHEN new.player_id = {of_player} "
                "BEGIN SELECT RAISE(ABORT, 'refused'); END"
            )

    def _start(self, command, settings):
        server = Server(command, self.environment(**settings), next(self._logs))
        self._running.callback(server.close)
        return server

    def _use_file(self, setting, text):
        self.settings[setting] = self.folder / setting
        self.settings[setting].write_text(text, encoding="utf-8")


class Server:
    def __init__(self, command, environment, log_file):
        self._log_file = log_file
        log_file.write_bytes(b"")
        with Path(os.devnull).open() as nothing, log_file.open("ab") as log:
            self.process = Forked(command, environment, [nothing, log, log])
        self.url = self.api = None

    @property
    def log(self):
        return self._log_file.read_text(encoding="utf-8", errors="replace")

    def wait_until_ready(self, prefix=""):
        def announced_url():
            assert self.process.poll() is None, self.log
            return re.search(r"(?:play at|running on) (\S+?)/? ", self.log)

        self.url = eventually(announced_url)[1] + prefix
        self.api = Api(client_of(self.url))
        self.api.get("/health").raise_for_status()
        return self

    def is_listening(self):
        return is_listening(httpx.URL(self.url).port)

    def stop(self):
        """SIGTERM. Gives the exit status."""
        self.process.terminate()
        return self.process.wait(timeout=60)

    def kill(self):
        """SIGKILL, to its workers too."""
        self.process.close()

    def close(self):
        self.kill()
        if self.api:
            self.api.client.close()
