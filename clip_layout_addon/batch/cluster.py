"""Ray: the driver, which runs in a worker, and what the nodes run."""

import ipaddress
import os
import socket
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from ..domain.errors import ClipLayoutError
from ..process.client import Child
from ..process.pipes import Json
from ..process.pool import MOST_WORKERS
from .crews import answer_or_crash, new_builder, new_worker

RETRIES = 3  # of a request whose Ray worker or node has died
GPU_SHARE = 1 / MOST_WORKERS  # as many tasks on a GPU as a machine has workers by default


class Driver:
    def __init__(self, address: str, gpu: bool = False) -> None:
        """It joins a cluster, and never starts one. With `gpu`, each task that furnishes reserves a share of one."""
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        if address != "auto" and _is_loopback(address):  # or Ray would swap it for this machine's outward address
            os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        try:
            import ray
        except ImportError as error:
            raise ClipLayoutError(
                f'--ray needs Ray, which {sys.executable} lacks. Install it there: pip install "ray>=2.40,<3"'
            ) from error
        try:
            if address != "auto":
                socket.create_connection(_host_and_port(address), timeout=10).close()
            ray.init(address=address, log_to_driver=False)
        except (OSError, RuntimeError, ValueError) as error:
            raise ClipLayoutError(f"Cannot join a Ray cluster at {address}: {error}") from error
        self._ray: Any = ray
        if gpu and not self._ray.cluster_resources().get("GPU"):  # its tasks would wait for ever
            raise ClipLayoutError(f"The Ray cluster at {address} has no GPU. Leave --device out, to use its processors")
        self._work = self._furnish = self._ray.remote(num_cpus=1, max_retries=RETRIES)(work)
        if gpu:
            self._furnish = self._ray.remote(num_cpus=1, num_gpus=GPU_SHARE, max_retries=RETRIES)(work_on_gpu)
        self._pending: dict[str, Any] = {}

    def submit(self, request: Json) -> Json:
        promise = (self._work if request["method"] == "build" else self._furnish).remote(request)
        self._pending[promise.hex()] = promise, request["arguments"]
        return {"ticket": promise.hex(), "cores": int(self._ray.cluster_resources().get("CPU", 0))}

    def collect(self, ticket: str) -> Json:
        promise, arguments = self._pending.pop(ticket)
        try:
            reply, files = self._ray.get(promise)
        except self._ray.exceptions.RayError as error:
            cause = str(getattr(error, "cause", None) or error).strip().splitlines()[-1]
            raise ClipLayoutError(
                f"On the Ray cluster: {cause}. Each node needs this release, and the job's files at the same paths"
            ) from error
        for name, content in files.items():
            (path := Path(arguments["folder"], name)).parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        return reply


def _host_and_port(address: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.port and not parts.path:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise ClipLayoutError(f"--ray needs the HOST:PORT of a running cluster, or auto, not {address!r}")


def _is_loopback(address: str) -> bool:
    host, _ = _host_and_port(address)
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class _Node:
    """A Ray worker keeps one child from task to task: the network, or Blender. It ends with its pipe."""

    def __init__(self) -> None:
        self._method = ""
        self._child: Child | None = None
        self._scratch: TemporaryDirectory[str] | None = None

    def child_for(self, method: str) -> Child:
        if self._child and method == self._method:
            return self._child
        if self._child:
            self._child.stop()
        if method == "build":
            self._scratch = TemporaryDirectory(prefix="clip-layout-", ignore_cleanup_errors=True)
            self._child = new_builder([sys.executable], Path(self._scratch.name), threads=1)
        else:  # Ray leaves a node's GPUs visible to a task that has reserved none
            self._child = new_worker(environment=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
        self._method = method
        return self._child


_NODE = _Node()


def work(request: Json) -> tuple[Json, dict[str, bytes]]:
    """The reply, and the files that were made, so that the node need not see the output folder."""
    child, arguments = _NODE.child_for(request["method"]), request["arguments"]
    # A scene's copy is saved in its place, where the relative paths of its textures hold.
    if request["method"] != "build" or arguments["scene"]:
        return answer_or_crash(child, request), {}
    with TemporaryDirectory(prefix="clip-layout-") as folder:
        reply = answer_or_crash(child, request | {"arguments": arguments | {"folder": folder}})
        files = (path for path in Path(folder).rglob("*") if path.is_file())
        return reply, {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def work_on_gpu(request: Json) -> tuple[Json, dict[str, bytes]]:
    """In a child of its own, which sees the GPU that Ray has given this task and frees its memory with the task."""
    with new_worker() as child:
        return answer_or_crash(child, request), {}
