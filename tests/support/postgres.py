"""A real PostgreSQL on loopback. It will not run as root, so there it runs as `nobody`."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.support import provision
from tests.support.servers import Process, free_port


class Postgres(Process):
    def __init__(self, house, durable=False):
        programs, self.port = provision.postgres_folder(), free_port()
        self._user = "nobody" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="parlour-postgres-"))
        house.callback(shutil.rmtree, self.folder, ignore_errors=True)
        if self._user:
            shutil.chown(self.folder, self._user)
        data = self.folder / "data"
        first = [
            programs / "initdb",
            "-D",
            data,
            "-U",
            "parlour",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "-N",
        ]
        subprocess.run(first, check=True, capture_output=True, user=self._user, cwd=self.folder)
        self.url = f"postgresql://parlour@127.0.0.1:{self.port}/postgres"
        flags = [
            "-h",
            "127.0.0.1",
            "-p",
            self.port,
            "-k",
            self.folder,
            *([] if durable else ["-F"]),
        ]
        command = [*map(str, (programs / "postgres", "-D", data, *flags))]
        super().__init__(command, house.folder / f"postgres-{self.port}.log", cwd=self.folder)
        house.keep(self)
        house.callback(self.shut_down)
        self.wait_until_up()

    def start(self):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command, cwd=self.cwd, stdout=log, stderr=log, user=self._user
            )

    def shut_down(self):
        """At once, but freeing its shared memory, as a kill would not."""
        if self.popen.poll() is None:
            self.send(signal.SIGCONT)
            self.popen.send_signal(signal.SIGQUIT)
            self.popen.wait(60)

    def wait_until_up(self):
        def answers():
            with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=5):
                return True

        self.wait_until(answers)
