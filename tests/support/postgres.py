"""A throwaway PostgreSQL server on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.waiting import free_port


def find_binaries():
    on_path = shutil.which("initdb")
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [on_path and Path(on_path)]
    return found[-1] and found[-1].parent


class Cluster:
    def __init__(self, binaries, *, syncs=True):
        """Without `syncs`, its data outlives a crash of its own, but not one of the machine."""
        self._syncs = syncs
        self.binaries = binaries
        self.port = free_port()
        self._names = (f"kermesse_{number}" for number in itertools.count())
        # PostgreSQL will not run as root, and pytest's own folders are closed to other users.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder = tempfile.mkdtemp(prefix="kermesse-postgres-")
        if self._user:
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        self._run(
            "initdb", "--no-sync", "-A", "trust", "-U", "kermesse", "-E", "UTF8", "--no-locale"
        )
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        options += f" -c fsync={self._syncs}"
        self._run("pg_ctl", "start", "--wait", "-l", f"{self._folder}/log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "-m", mode)

    @contextmanager
    def stopped(self, mode):
        self.stop(mode)
        try:
            yield
        finally:
            self.start()

    def url(self, database):
        return f"postgresql://kermesse@127.0.0.1:{self.port}/{database}"

    @contextmanager
    def database(self, model="template1"):
        """A copy of the database with that name or URL."""
        name = next(self._names)
        self._administer(f"CREATE DATABASE {name} TEMPLATE {model.rpartition('/')[2]}")
        yield self.url(name)
        self._administer(f"DROP DATABASE {name} WITH (FORCE)")

    def _administer(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self.binaries / program, "-D", self._folder, *arguments]
        subprocess.run(
            command, check=True, user=self._user, cwd="/", stdout=subprocess.DEVNULL, timeout=120
        )
