"""A sharded replay under a real Slurm, which this starts on loopback and stops again.

apt-get install slurm-wlm munge
PYTHONPATH=tests python3 tests/slurm/test_slurm.py
"""

import getpass
import os
import shutil
import socket
import subprocess
import time

import harness
from fabricate import finalist, histogram_policy, landscape, recording, speedups

CONFIGURATION = """ClusterName=cubtune
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes={host} Default=YES State=UP
"""
CANDIDATES = 9000


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Slurm(harness.Case):
    def serve(self, *words):
        with open(self.folder / "daemons.log", "a") as log:
            daemon = subprocess.Popen(words, stdout=log, stderr=log)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.terminate)

    def wait_until(self, condition):
        for _ in range(3000):
            if condition():
                return
            time.sleep(0.1)
        self.fail((self.folder / "daemons.log").read_text()[-3000:])

    def setUp(self):
        folder = self.folder
        names = {"host": socket.gethostname().split(".")[0], "user": getpass.getuser(), "folder": folder}
        ports = [free_port(), free_port()]
        os.environ["SLURM_CONF"] = str(self.write("slurm.conf", CONFIGURATION.format(ports=ports, **names)))
        self.write("munge.key", os.urandom(128)).chmod(0o600)
        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
        self.serve("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        self.wait_until((folder / "munge.socket").exists)
        self.serve("slurmctld", "-D")
        self.serve("slurmd", "-D")
        self.wait_until(lambda: subprocess.run(["sinfo", "-ho", "%T"], capture_output=True).stdout == b"idle\n")

    def has_begun(self):
        done = self.cubtune("query", "--db", "night/shard-1.db", "--format", "csv", status=None)
        return done.stdout.count("\n") > 5

    def test_a_requeued_shard_resumes_and_all_are_merged_into_one_report(self):
        trials = landscape(CANDIDATES, lambda _: 0.9) + finalist(histogram_policy(512), speedups(1.3))
        words = ["histogram_even", "--replay", self.write("r.jsonl", recording(trials)), "--search-time", "1h"]
        self.cubtune("slurm", *words, "--shards", 3, "--out-dir", "night")
        array = self.run_program("night/submit.sh").stdout.split()[2].rstrip(";")
        self.wait_until(self.has_begun)
        self.run_program("scontrol", "requeue", f"{array}_1")
        self.wait_until(lambda: not self.run_program("squeue", "-h").stdout)

        night = self.folder / "night"
        self.assertRegex(
            (night / "shard-1.log").read_text(), r"(?s)stopped; the same command resumes.*resuming after \d+"
        )
        query = "SELECT count(*), count(DISTINCT policy) FROM trials WHERE stage = 'search'"
        self.assertEqual(self.sql("night/cubtune.db", query), [(CANDIDATES + 1,) * 2])
        self.assertIn(f"{CANDIDATES + 1} candidates were searched", (night / "report.md").read_text())
        self.assertIn("threads_per_block = 512", (night / "tuning.cuh").read_text())


if __name__ == "__main__":
    harness.main(skip_because=not (shutil.which("slurmctld") and shutil.which("munged")) and "there is no Slurm")
