"""What the tests of the command line share: a scratch folder, a way to run cubtune, and the simulated GPU."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import closing, contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("CUBTUNE_BUILD", ROOT / "build")).resolve()
CUBTUNE = BUILD / "cubtune"
SHARED = ROOT.parent / "shared"
RECORDING = ROOT / "recordings" / "histogram_even_h100.jsonl"
WITHOUT_SAFETY = ["--space", ROOT / "tests" / "histogram_without_safety.ini"]
SIM = ROOT / "tests" / "sim"
SKIPPED = 77


class Case(unittest.TestCase):
    """Runs cubtune in a folder of the class's own. Builds are cached under the build folder."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="cubtune-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.env = {**os.environ, "XDG_CACHE_HOME": str(BUILD / "cache"), "COLUMNS": "10000"}  # No wrapping.

    @classmethod
    def cubtune(cls, *words, status=0, env=None):
        done = subprocess.run(
            [CUBTUNE, *map(str, words)],
            cwd=cls.folder,
            env={**cls.env, **(env or {})},
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if status is not None and done.returncode != status:
            raise AssertionError(f"cubtune {words} exited {done.returncode}, not {status}:\n{done.stderr}")
        return done

    @classmethod
    @contextmanager
    def start(cls, *words):
        """cubtune in the background. It and its children can be told by a mark in their environment."""
        env = {**cls.env, "CUBTUNE_TEST_MARK": str(cls.folder)}
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            [CUBTUNE, *map(str, words)], cwd=cls.folder, env=env, stdout=quiet, stderr=quiet
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    @classmethod
    def leftovers(cls):
        """The marked processes that are still there after a moment."""
        mark = f"CUBTUNE_TEST_MARK={cls.folder}\0".encode()
        for _ in range(100):
            found = []
            for folder in Path("/proc").glob("[0-9]*"):
                with suppress(OSError):
                    found += [(folder / "cmdline").read_bytes()] * (mark in (folder / "environ").read_bytes())
            if not found:
                break
            time.sleep(0.1)
        return found

    @classmethod
    def table(cls, *words, **options):
        return json.loads(cls.cubtune(*words, "--format", "json", **options).stdout)

    @classmethod
    def sql(cls, db, query, *values):
        with closing(sqlite3.connect(cls.folder / db)) as connection, connection:
            return connection.execute(query, values).fetchall()

    @classmethod
    def write(cls, name, text):
        path = cls.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    @classmethod
    def keep(cls, name, kept_as=None):
        """Copies a file to $RESULTS, if that is set."""
        if "RESULTS" in os.environ:
            shutil.copy(cls.folder / name, Path(os.environ["RESULTS"], kept_as or name))

    @classmethod
    def toolchain(cls, arch):
        """The start of an nvcc command line, with the toolkit and CCCL that cubtune would use."""
        parts = {row["part"]: row["detail"] for row in cls.table("doctor", "--arch", arch, status=None)}
        toolkit, cccl = (parts[name].split(" in ", 1)[1] for name in ("toolkit", "cccl"))
        return [f"{toolkit}/bin/nvcc", "-std=c++17", f"-arch={arch}", f"-I{cccl}", f"-L{toolkit}/lib"]

    @classmethod
    def run_program(cls, *words):
        done = subprocess.run(list(map(str, words)), cwd=cls.folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise AssertionError(f"{words} exited {done.returncode}:\n{done.stdout}{done.stderr}")
        return done


class SimulatedCase(Case):
    """The real cubtune, on a simulated driver, toolkit and GPU."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name in ("cuda_runtime.h", "cub/version.cuh", "thrust/version.h", "../lib/libcudart_static.a"):
            cls.write(f"toolkit/include/{name}", "")
        for name in ("std/cstdint", "std/type_traits", "stream", "memory_resource"):
            cls.write(f"toolkit/include/cuda/{name}", "")
        for name in ("execution.tune.h", "execution.require.h"):
            cls.write(f"toolkit/include/cuda/{name}", '#include "std/__cccl/version.h"\n')
        cls.write("toolkit/include/cuda/std/__cccl/version.h", "#define CCCL_VERSION 3005000\n")
        toolkit = cls.folder / "toolkit"
        (toolkit / "bin").mkdir()
        for tool in ("nvcc", "compute-sanitizer"):
            (toolkit / "bin" / tool).symlink_to(SIM / tool)
        (toolkit / "lib" / "libnvrtc.so.13").symlink_to(BUILD / "tests" / "libsimulated_nvrtc.so")
        (toolkit / "lib" / "libnvrtc-builtins.so.13.5").symlink_to(BUILD / "tests" / "libsimulated_builtins.so")
        (toolkit / "lib" / "libcuda.so.1").symlink_to(BUILD / "tests" / "libsimulated_driver.so")
        (toolkit / "lib" / "libnvidia-ml.so.1").symlink_to(BUILD / "tests" / "libsimulated_nvml.so")
        cls.env.update(
            CUDA_HOME=str(toolkit), LD_LIBRARY_PATH=str(toolkit / "lib"), XDG_CACHE_HOME=str(cls.folder / "cache")
        )
        cls.env["SIM_PRECOMPILED"] = str(BUILD / "tests" / "standard.hpp")

    @classmethod
    def space(cls, path="simulated.ini", **changes):
        """A copy of the simulated space, with the first entry of each given name changed."""
        lines = []
        for line in (SIM / "simulated.ini").read_text().splitlines():
            key = line.split(" = ")[0]
            lines.append(f"{key} = {changes.pop(key)}" if key in changes else line)
        shutil.copy(SIM / "simulated.cu", cls.folder)
        return cls.write(path, "\n".join(lines) + "\n")


def has_gpu():
    done = subprocess.run([CUBTUNE, "doctor", "--format", "csv"], capture_output=True, text=True, check=False)
    return "\ngpu,ok," in done.stdout


def main(skip_because=None, tests=None):
    """A file that can't run here reports a skip, never a pass."""
    if skip_because:
        print(f"skipped: {skip_because}")
        sys.exit(SKIPPED)
    unittest.main(module="__main__", defaultTest=tests, verbosity=2)
