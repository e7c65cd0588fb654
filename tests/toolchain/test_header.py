"""Exported headers, under a real compiler."""

import hashlib
import re
import shutil
import struct

import everything
import harness

CALLER = harness.ROOT / "tests" / "toolchain" / "caller.cu"
STRICT = ["-Werror", "all-warnings", "-Xcompiler", "-Wall,-Wextra,-Werror"]


def kernel_code(cubin):
    """The hash of each kernel's machine code, by mangled name."""
    (table,) = struct.unpack_from("<Q", cubin, 0x28)
    size, count, names = struct.unpack_from("<HHH", cubin, 0x3A)
    sections = [struct.unpack_from("<I20xQQ", cubin, table + size * i) for i in range(count)]
    code = {}
    for name_at, start, length in sections:
        name = cubin[sections[names][1] + name_at :].split(b"\0", 1)[0].decode()
        if name.startswith(".text."):
            code[name] = hashlib.sha256(cubin[start : start + length]).hexdigest()
    return code


class Header(harness.Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.plain = {}
        cls.cubtune("tune", *harness.WITHOUT_SAFETY, "--replay", harness.RECORDING, "--strategy", "exhaustive")

    def machine_code(self, arch, *flags):
        """For the int kernels, and for the short ones."""
        self.run_program(*self.toolchain(arch), *STRICT, *flags, "-I.", "-cubin", CALLER, "-o", "caller.cubin")
        code = kernel_code((self.folder / "caller.cubin").read_bytes())
        groups = [{digest for name, digest in code.items() if f"PK{letter}" in name} for letter in "is"]
        self.assertTrue(all(groups))
        return groups

    def plain_code(self, arch):
        if arch not in self.plain:
            self.plain[arch] = self.machine_code(arch)
        return self.plain[arch]

    def test_an_sm90_header_changes_only_sm90_and_only_the_tuned_type(self):
        self.cubtune("export", *harness.WITHOUT_SAFETY, "--arch", "sm_90", "-o", "tuning.cuh")
        for arch in ("sm_89", "sm_90", "sm_100", "sm_107"):
            with self.subTest(arch):
                plain, tuned = self.plain_code(arch), self.machine_code(arch, "-DTUNED")
                self.assertEqual(plain[1], tuned[1])
                if arch == "sm_90":
                    self.assertEqual(len(tuned[0] - plain[0]), 6)  # Two sweep kernels for each of three policies.
                else:
                    self.assertEqual(plain[0], tuned[0])

    def test_policies_carried_to_sm107_are_marked_and_compile(self):
        carried = [*harness.WITHOUT_SAFETY, "--arch", "sm107", "--from", "sm_90"]
        self.assertIn("fits: ", self.cubtune("export", *carried, "-o", "tuning.cuh").stderr)
        self.assertIn("// UNMEASURED on sm_107", (self.folder / "tuning.cuh").read_text())
        self.assertIn("UNMEASURED on sm_107", self.cubtune("report", *carried).stdout)
        self.assertEqual(len(self.machine_code("sm_107", "-DTUNED")[0] - self.plain_code("sm_107")[0]), 6)
        self.run_program(*self.toolchain("sm_107"), *STRICT, "-DTUNED", "-I.", "-c", CALLER)

    def test_one_header_holds_several_algorithms_types_and_architectures(self):
        path = self.write("many.jsonl", everything.RECORDING)
        self.cubtune("tune", "--all", "--offset", "I32,I64", "--replay", path, "--db", "many.db", "--out-dir", ".")
        nvcc = [word for word in self.toolchain("sm_107") if not word.startswith("-arch")]
        archs = [f"-gencode=arch=compute_{arch},code=sm_{arch}" for arch in (90, 107)]
        source = CALLER.with_name("everything.cu")
        log = self.run_program(*nvcc, *archs, *STRICT, "-Xptxas", "-v", "-I.", "-c", source).stderr
        for policy in (
            "scan_exclusive_sum_i32_i32_sm90_1",
            "scan_exclusive_sum_i32_i32_sm107_1",
            "reduce_sum_f64_i64_sm90_1",
        ):
            self.assertRegex(log, f"Compiling entry function '[^']*{policy}")

    def test_the_shipped_header_holds_what_its_table_says_and_only_for_sm90(self):
        header = harness.ROOT / "tunings" / "sm_90.cuh"
        text, table = header.read_text(), (harness.ROOT / "docs" / "results.md").read_text()
        rows = re.findall(r"(?m)^\| `(\w+)` \| (policy|function|keep the default) \| ([\d.]*)", table)
        types = {row["algorithm"]: row["types"] for row in self.table("list")}
        self.assertEqual([name for name, _, _ in rows], list(types))
        source = f'#include "{header}"\n'
        for name, exported, score in rows:
            arguments = f"{'float' if 'I32' not in types[name] else 'int'}, {'int, ' * ('/' in types[name])}int"
            same = f"cubtune::{name}<{arguments}>{{}}(CC) == cubtune::detail::{name}_default<{arguments}>{{}}(CC)"
            checks = {"8, 0": same, "10, 0": same}
            if exported != "function":  # That may come with a single policy or without.
                checks["9, 0"] = f"!({same})" if score else same
            for capability, check in checks.items():
                source += f"static_assert({check.replace('CC', f'cuda::compute_capability{{{capability}}}')});\n"
            self.assertEqual(bool(re.search(rf"struct {name}_[if]32_", text)), bool(score), name)
            if score:
                self.assertIn(f"Score {score} ", text)
        self.run_program(*self.toolchain("sm_90"), *STRICT, "-cubin", self.write("shipped.cu", source))

    def test_another_cccl_is_announced(self):
        shutil.copy(self.folder / "cubtune.db", self.folder / "later.db")
        self.sql("later.db", "UPDATE studies SET cccl_version = '9.9.0'")
        self.cubtune("export", "--db", "later.db", "-o", "tuning.cuh")
        self.write("only.cu", '#include "tuning.cuh"\n')
        done = self.run_program(*self.toolchain("sm_90"), "-I.", "-cubin", "only.cu")
        self.assertIn("tuned with CCCL 9.9.0", done.stdout + done.stderr)


if __name__ == "__main__":
    harness.main()
