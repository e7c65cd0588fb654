"""`profile` runs a program with the real recorder, on a simulated CUPTI and driver."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import harness

PROGRAM = [sys.executable, harness.SIM / "profiled_program.py"]


def parts():
    done = subprocess.run([harness.CUBTUNE, "doctor", "--format", "json"], capture_output=True, check=False)
    return {row["part"]: row["detail"] for row in json.loads(done.stdout) if row["state"] == "ok"}


class Runs(harness.Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        found = parts()
        real = Path(found["toolkit"].split(" in ", 1)[1])
        headers = Path(found["cupti"]).parent.parent / "include"
        toolkit = cls.folder / "toolkit"
        for name in ("lib/libcudart_static.a", "extras/CUPTI/lib64/libcupti.so.13", "../tmp/.keep"):
            cls.write(f"toolkit/{name}", "")
        libraries = toolkit / "extras/CUPTI/lib64"
        (toolkit / "bin").symlink_to(real / "bin")
        (toolkit / "include").symlink_to(real / "include")
        (toolkit / "extras/CUPTI/include").symlink_to(headers)
        (libraries / "libcuda.so.1").symlink_to("libcupti.so.13")
        cls.run_program(
            *("gcc", "-shared", "-fPIC", "-isystem", headers, "-isystem", real / "include"),
            *(harness.SIM / "cupti_and_driver.c", "-o", libraries / "libcupti.so.13", "-pthread", "-ldl"),
        )
        cls.env.update(CUDA_HOME=str(toolkit), LD_LIBRARY_PATH=str(libraries), TMPDIR=str(cls.folder / "tmp"))

    def tearDown(self):
        self.assertEqual([path.name for path in (self.folder / "tmp").iterdir()], [".keep"])

    def profile(self, *steps, **options):
        done = self.cubtune("profile", "-o", "app.ini", "--trace", "app.trace", "--", *PROGRAM, *steps, **options)
        return done, json.loads((self.folder / "app.profile.json").read_text())

    def test_threads_forks_and_children_are_counted_once_and_no_data_is_recorded(self):
        done, profile = self.profile("scan:1000:20000", "threads:50:40", "fork", "refused", "child:7:3", "render:12300")
        counts = {
            (call["gpu"], size["at"]["elements"]): (size["count"], size["timed"], round(size["seconds"] * 1e4))
            for call in profile["calls"]
            for size in call["sizes"]
        }
        expected = {("Simulated GPU", items): (40,) * 3 for items in (50, 51, 52)}
        expected |= {("Simulated GPU", 1000): (20000,) * 3, ("Another simulated GPU", 7): (3,) * 3}
        self.assertEqual(counts, expected)
        self.assertAlmostEqual(profile["gpu_seconds"], 2.0123 + 0.0123)
        self.assertEqual(profile["warnings"], [])
        self.assertIn("on Another simulated GPU", done.stderr)
        trace = (self.folder / "app.trace").read_text()
        self.assertGreater(len(trace), 2 << 20, "the recorder's window moves on")
        self.assertNotIn("987654321987", trace)
        self.cubtune("profile", "--replay", "app.trace", "-o", "again.ini")
        again = json.loads((self.folder / "again.profile.json").read_text())
        self.assertEqual(again["calls"], profile["calls"])

    def test_a_killed_program_leaves_what_was_recorded(self):
        done, profile = self.profile("scan:1000:5", "sleep", "crash", status=1)
        self.assertIn("ended by signal 9", done.stderr)
        self.assertEqual([(call["count"], call["timed"]) for call in profile["calls"]], [(5, 5)])
        done, profile = self.profile("scan:1000:5", "crash", status=1, env={"SIM_GPU_IS_BEHIND": "1"})
        self.assertEqual([(call["count"], call["timed"]) for call in profile["calls"]], [(5, 0)])
        self.assertIn("5 calls have no time", done.stderr)
        self.assertIn("axis.elements = 1000\n", (self.folder / "app.ini").read_text())

    def test_words_input_output_and_status_pass_through(self):
        script = 'cat; printf "<%s>" "$@"; "$0" "$1" scan:9; exit 7'
        words = [str(PROGRAM[1]), "--help", "-o", "a b;$HOME", "", "--"]
        done = subprocess.run(
            [harness.CUBTUNE, "profile", "sh", "-c", script, PROGRAM[0], *words],
            **{"cwd": self.folder, "env": self.env, "input": "typed", "capture_output": True, "text": True},
            check=False,
        )
        self.assertEqual(done.stdout, "typed" + "".join(f"<{word}>" for word in words))
        self.assertEqual(done.returncode, 1)
        self.assertIn("scan_exclusive_sum I32", done.stderr)
        self.assertIn("sh exited with status 7", done.stderr)

    def test_a_signal_reaches_the_program_and_the_plan_is_still_written(self):
        words = [harness.CUBTUNE, "profile", "-o", "stopped.ini", "--", *PROGRAM, "scan:9", "wait"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(words, cwd=self.folder, env=self.env, **pipes) as process:
            self.assertEqual(process.stdout.readline(), "waiting\n")
            process.send_signal(signal.SIGTERM)
            self.assertIn("ended by signal 15", process.communicate(timeout=30)[1])
        self.assertEqual(process.returncode, 1)
        self.assertIn("[tune scan_exclusive_sum", (self.folder / "stopped.ini").read_text())

    def test_bad_input_leaves_the_output_alone(self):
        plan = self.write("kept.ini", "mine")
        cases = [
            (["./absent"], {}, "no such program"),
            (["./kept.ini"], {}, "kept.ini is an input"),
            (["./tmp"], {}, "can't run ./tmp: Permission denied"),
            (["true"], {}, "never started CUDA"),
            ([*PROGRAM, "render:5", "exit:3"], {}, "exited with status 3, and made no CUB call"),
            ([*PROGRAM, "scan:5"], {"SIM_CUPTI_IS_TAKEN": "1"}, "CUPTI did not start: another tool has it"),
            (["true"], {"CUDA_INJECTION64_PATH": "/other.so"}, "already names /other.so"),
            ([], {}, "give either a program"),
        ]
        for words, env, message in cases:
            with self.subTest(message):
                self.assertIn(message, self.cubtune("profile", "-o", plan, "--", *words, status=2, env=env).stderr)
                self.assertEqual(
                    [(path.name, path.read_text()) for path in self.folder.glob("kept*")], [("kept.ini", "mine")]
                )


class WithoutCupti(harness.SimulatedCase):
    def test_doctor_and_profile_name_the_remedy(self):
        if (harness.ROOT / ".deps" / "cupti").exists():
            self.skipTest("./run has set up a CUPTI, which every toolkit finds")
        (row,) = (row for row in self.table("doctor") if row["part"] == "cupti")
        self.assertEqual(row["state"], "optional")
        self.assertIn("./run setup cupti", row["detail"])
        self.assertIn("./run setup cupti", self.cubtune("profile", "true", status=3).stderr)


if __name__ == "__main__":
    harness.main(None if "cupti" in parts() else "there is no CUPTI; run `./run setup cupti`")
