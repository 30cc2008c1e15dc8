"""Where replicas run: on this machine's cores, or on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from core.base.cores import core_count
from core.base.errors import SandsawError
from core.base.version import VERSION
from core.sandpile.model.checks import whole_number

MAX_WORKERS = 1024

_CONNECT_SECONDS, _WORKER_SECONDS = 10, 120


@contextmanager
def own_threads(workers: int | None = None) -> Iterator[Executor]:
    """Threads are enough, since the compiled loop is free of the GIL."""
    if workers is None:
        workers = core_count()
    else:
        whole_number(workers, "The number of workers", least=1, most=MAX_WORKERS)
    pool = ThreadPoolExecutor(workers)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _ClusterPool(ThreadPoolExecutor):
    """A thread waits for each task. Dask's own executor fails if a worker dies as its task ends."""

    def __init__(self, client: Any) -> None:
        super().__init__(MAX_WORKERS)
        self._client = client

    def submit(self, task: Any, /, *arguments: Any, **options: Any) -> Future[Any]:
        remote = partial(self._client.submit, task, *arguments, pure=False, **options)
        return super().submit(lambda: remote().result())


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Dask hands the task of a worker that dies to another."""
    try:
        import distributed
    except ImportError:
        raise SandsawError(
            'A cluster needs Dask. In Sandsaw\'s folder, run: pip install ".[cluster]"'
        ) from None
    dask: Any = distributed
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError("the address is empty")
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SandsawError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    pool = _ClusterPool(client)
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        if not all(client.run(_has_this_sandsaw()).values()):
            raise SandsawError("Every worker of the cluster needs this version of Sandsaw.")
        yield pool
    except (OSError, CancelledError, dask.KilledWorker) as error:
        raise SandsawError(f"The cluster at {address} failed: {error}") from error
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        client.close()


def _has_this_sandsaw() -> Any:
    """A nested function travels by value, so it also runs on a worker that lacks Sandsaw."""

    def check() -> bool:
        try:
            import_module("core.sandpile.experiment.replica")
        except ImportError:
            return False
        return bool(import_module("core.base.version").VERSION == VERSION)

    return check
