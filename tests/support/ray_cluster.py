"""A Ray cluster of one node that speaks to nothing but loopback: python ray_cluster.py FOLDER

It prints its address, kills the first of its workers that is at work, and stops when its standard input closes.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

folder = Path(sys.argv[1])
# Without this file the head asks the clouds' metadata services where it runs, even with usage statistics off.
(folder / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
os.environ |= {"HOME": str(folder), "USERPROFILE": str(folder), "RAY_USAGE_STATS_ENABLED": "0"}
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on any system, this keeps it on loopback

import ray  # noqa: E402

psutil = import_module("psutil")  # Ray brings its own


def kill_a_busy_worker():
    while True:
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if process.cmdline()[:1] == ["ray::work"] and process.children():
                    process.kill()
                    print("killed", flush=True)
                    return
        time.sleep(0.2)


cluster = ray.init(
    "local",
    num_cpus=1,
    num_gpus=0,
    include_dashboard=False,
    object_store_memory=100 * 2**20,
    _node_ip_address="127.0.0.1",
    _temp_dir=str(folder),
)
print(cluster.address_info["gcs_address"], flush=True)
threading.Thread(target=kill_a_busy_worker, daemon=True).start()
sys.stdin.read()
ray.shutdown()
