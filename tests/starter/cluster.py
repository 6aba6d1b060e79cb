"""A real Postgres on loopback, in a temporary folder."""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
        assert found[-1], "Install Postgres first: apt-get install postgresql"
        self.programs, self.folder = Path(found[-1]).parent, folder
        self.port, self.password, self.numbers = free_port(), secrets.token_hex(), count()
        self.owner = "nobody" if os.geteuid() == 0 else None  # Postgres refuses to run as root
        (folder / "password").write_text(self.password, encoding="utf-8")
        if self.owner:
            for path in (folder, folder / "password"):
                shutil.chown(path, self.owner)
        access = ["--username=helpdesk", "--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", *access, "--encoding=UTF8", "--no-locale", "--no-sync")

    def control(self, action):
        options = f"-p {self.port} -h 127.0.0.1 -k ''"
        self._run("pg_ctl", action, "--wait", "--mode=fast", "--log=log", "-o", options)

    def new_database(self):
        """The address of an empty one."""
        server = f"postgresql://helpdesk:{self.password}@127.0.0.1:{self.port}"
        name = f"desk{next(self.numbers)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self.owner, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()


@contextmanager
def running_postgres():
    with TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder))
        cluster.control("start")
        try:
            yield cluster
        finally:
            cluster.control("stop")
