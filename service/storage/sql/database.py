"""Running work on the database, so that neither its slowness nor its absence holds up play."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, NullPool, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from service.errors import Refusal
from service.storage.servers import StoreUnavailable
from service.storage.sql import tables

T = TypeVar("T")

MAX_WAITING = 64
"""Requests of one API process that may wait for the database. The rest stay free for moves."""

_CONNECTIONS = 4
# A worker that is frozen with a lock loses it after this long.
_IDLE_IN_TRANSACTION_MS = 10_000
_NO_SUCH_TABLE = "42P01"


class DatabaseUnavailable(StoreUnavailable):
    pass


class NoDatabase(Refusal):
    def __init__(self) -> None:
        detail = "This needs a database. Have the service's operator set DATABASE_URL."
        super().__init__("not_configured", detail)


class Database:
    """The database of DATABASE_URL, if there is one. It connects only when it is used."""

    def __init__(self, url: str | None, timeout: float) -> None:
        self._url, self._timeout, self._waiting = url, timeout, 0
        self.is_configured = url is not None
        self.is_sqlite = (url or "").startswith("sqlite")

    def require(self) -> None:
        if not self.is_configured:
            raise NoDatabase

    def read(self, work: Callable[[Connection], T]) -> T:
        """Return what `work` does. Raises DatabaseUnavailable, or NoDatabase."""
        return self._run(work, writes=False)

    def write(self, work: Callable[[Connection], T]) -> T:
        """The same, in a transaction that is committed unless `work` raises."""
        return self._run(work, writes=True)

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        self.require()
        monkey = sys.modules.get("gevent.monkey")
        if not (monkey and monkey.is_module_patched("threading")):
            return self._transact(work, writes)
        if self._waiting >= MAX_WAITING:
            raise DatabaseUnavailable("Too many requests are waiting for the database.")
        # psycopg gives way to other greenlets as it waits. SQLite cannot, and needs a thread.
        self._waiting += 1
        try:
            with sys.modules["gevent"].Timeout(self._timeout, False):
                if not self.is_sqlite:
                    return self._transact(work, writes)
                outcome: T | Exception = self._threads.apply(self._outcome, (work, writes))
                if isinstance(outcome, Exception):
                    raise outcome
                return outcome
            raise DatabaseUnavailable("The database did not answer in time.")
        finally:
            self._waiting -= 1

    def _outcome(self, work: Callable[[Connection], T], writes: bool) -> T | Exception:
        try:
            return self._transact(work, writes)
        except Exception as error:  # gevent would log it, though it may be only a refusal.
            return error

    def _transact(self, work: Callable[[Connection], T], writes: bool) -> T:
        with _as_unavailable(), self._engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            else:
                _renew_if_stale(connection)
            outcome = work(connection)
            connection.commit()
            return outcome

    @cached_property
    def _threads(self) -> Any:
        from gevent.threadpool import ThreadPool

        self._engine  # noqa: B018 - made here, before any two threads can race to make it.
        return ThreadPool(_CONNECTIONS)

    @cached_property
    def _engine(self) -> Engine:
        assert self._url
        if not self.is_sqlite:
            return _postgresql(self._url, self._timeout)
        engine = _sqlite(self._url, self._timeout)
        with _as_unavailable():
            # Or each request would be the last to close, and fold the write-ahead log away.
            self._kept_open = engine.connect()
        return engine


def _postgresql(url: str, timeout: float) -> Engine:
    patience = {"connect_timeout": max(round(timeout), 2), "tcp_user_timeout": 15_000}
    address = make_url(url).set(drivername="postgresql+psycopg")
    engine = create_engine(
        address,
        connect_args={name: each for name, each in patience.items() if name not in address.query},
        pool_size=_CONNECTIONS,
        max_overflow=_CONNECTIONS,
        pool_timeout=timeout,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        connection.execute(f"SET idle_in_transaction_session_timeout = {_IDLE_IN_TRANSACTION_MS}")
        connection.commit()

    return engine


def _renew_if_stale(connection: Connection) -> None:
    """As `pool_pre_ping` would, but that turns gevent's timeout into an error of its own."""
    try:
        connection.exec_driver_sql("SELECT 1")
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
        connection.rollback()


def _sqlite(url: str, timeout: float) -> Engine:
    """Return an engine with no pool, whose locks would be gevent's and used from real threads."""
    own_transactions = {"isolation_level": None, "timeout": timeout, "check_same_thread": False}
    engine = create_engine(
        url, connect_args=own_transactions, poolclass=NullPool, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except exc.TimeoutError:
        raise DatabaseUnavailable("Every connection to the database is busy.") from None
    except exc.DBAPIError as error:
        why = str(error.orig).partition("\n")[0]
        if getattr(error.orig, "sqlstate", None) == _NO_SUCH_TABLE or "no such table" in why:
            raise DatabaseUnavailable("Its tables are missing. Run `parlour migrate`.") from None
        is_away = isinstance(error, exc.OperationalError | exc.InterfaceError | exc.InternalError)
        if is_away or error.connection_invalidated:
            raise DatabaseUnavailable(why) from None
        raise


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Return an INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    is_sqlite = connection.dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)


def lock_app(connection: Connection, app: str, voids: int = 0) -> int:
    """Hold the app's lock until the transaction ends. Returns its count of voids, after adding."""
    insert = upsert(connection, tables.apps).values(id=app, voids=voids)
    more = {"voids": tables.apps.c.voids + voids}
    update = insert.on_conflict_do_update(index_elements=["id"], set_=more)
    return int(connection.execute(update.returning(tables.apps.c.voids)).scalar_one())
