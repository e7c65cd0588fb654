"""Drop-in headers and two-phase functions: their machine code, and which kernels CUB's host code then launches."""

import configparser
import ctypes
import functools
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import everything
import harness
import real_calls
from fabricate import finalist, recording
from test_header import STRICT, kernel_code

HERE = Path(__file__).resolve().parent
COUNT = 10_000_000
INVALID_VALUE = 1
WRAPPED = ["-DCUB_WRAPPED_NAMESPACE=at_cuda_detail", "-std=c++20"]
BUILDS = {
    "first": ["-include", "first.cuh", "-DWITH_THRUST"],
    "plain": ["-DWITH_FUNCTIONS", "-I."],
    "second": ["-include", "second.cuh", "-DCUBTUNE_KEEP_ROUNDING"],
    "wrapped": ["-include", "first.cuh", "-DCUBTUNE_TRACE", "-DWITH_FUNCTIONS", "-I.", *WRAPPED],
}
CUBINS = {"plain_sm_80": [], "first_sm_80": ["-include", "first.cuh"]}


class DropIn(harness.Case):
    @classmethod
    def export(cls, name, threads):
        """The tiles are smaller than the default's, so the policies need more storage."""
        policy = everything.LOOKBACK.replace("416", str(threads))
        for item in ("I32", "F32"):
            path = cls.write(
                "made_up.jsonl", recording(finalist(policy, everything.GAIN), algorithm="scan_exclusive_sum", type=item)
            )
            cls.cubtune("tune", "scan_exclusive_sum", "--type", item, "--replay", path, "--db", f"{name}.db")
        return cls.cubtune("export", "--db", f"{name}.db", "--format", "drop-in", "-o", f"{name}.cuh")

    @classmethod
    def build(cls, name):
        nvcc = [word for word in cls.nvcc if not (word.startswith("-std") and name == "wrapped")]
        if name in CUBINS:
            nvcc = [word.replace("sm_90", "sm_80") for word in nvcc]
            flags = [*CUBINS[name], "-cubin", "-o", f"{name}.cubin"]
        else:
            (cls.folder / name).mkdir()
            flags = [*BUILDS[name], f"-DSCAN={name}", "-Xcompiler=-fPIC", "--keep", f"--keep-dir={name}", "-c"]
            flags += ["-o", f"{name}.o"]
        cls.run_program(*nvcc, *STRICT, *flags, HERE / "scans.cu")

    @classmethod
    def link(cls, names):
        """What is never called stays undefined. The symbols of one library must not serve another."""
        path = cls.folder / f"{'_'.join(names)}.so"
        objects = [f"{name}.o" for name in names]
        cls.run_program("g++", "-shared", "-Wl,-Bsymbolic,-z,lazy", *objects, "runtime.o", "-o", path)
        library = ctypes.CDLL(path, mode=os.RTLD_LAZY)
        library.take_launches.restype = ctypes.c_char_p
        return library

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.nvcc = cls.toolchain("sm_90")
        cls.notes = cls.export("first", 64).stderr
        cls.export("second", 96)
        cls.cubtune("export", "--db", "first.db", "-o", "tuning.cuh")
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(cls.build, BUILDS | CUBINS))
        include = Path(cls.nvcc[0]).parent.parent / "include"
        cls.run_program("g++", f"-I{include}", "-fPIC", "-c", HERE / "recording_runtime.cpp", "-o", "runtime.o")
        cls.program, cls.reversed = cls.link(list(BUILDS)), cls.link(list(BUILDS)[::-1])

    def size(self, file, call, count=COUNT):
        size = ctypes.c_size_t(0)
        self.assertEqual(getattr(self.program, file)(call.encode(), None, ctypes.byref(size), count), 0)
        self.assertEqual(self.program.take_launches(), b"")
        return size.value

    def tuned_by(self, file, call, size=1 << 30, count=COUNT, program=None):
        """The namespace of the policy that the scan's kernel is launched with, or None for CUB's."""
        program = program or self.program
        size = ctypes.c_size_t(size)
        self.assertEqual(getattr(program, file)(call.encode(), ctypes.c_void_p(4096), ctypes.byref(size), count), 0)
        (kernel,) = (name for name in program.take_launches().decode().split() if "DeviceScanKernel" in name)
        found = re.search(r"cubtune(_[0-9a-f]{12})?", kernel)
        return found and found[0]

    def namespace(self, name):
        return re.search(r"(?m)^namespace (cubtune_\w+)", (self.folder / f"{name}.cuh").read_text())[1]

    def code(self, name):
        (path,) = [*self.folder.glob(f"{name}.cubin"), *self.folder.glob(f"{name}/scans.*cubin")]
        return kernel_code(path.read_bytes())

    def test_tuned_calls_get_new_machine_code_and_the_rest_keep_theirs(self):
        plain = {name: digest for name, digest in self.code("plain").items() if "cubtune" not in name}
        for build, types in (("second", ["i32"]), ("wrapped", ["f32", "i32"])):
            with self.subTest(build):
                code = {name: digest for name, digest in self.code(build).items() if "7cubtune" not in name}
                tuned = {name: digest for name, digest in code.items() if "cubtune_" in name and "ScanKernel" in name}
                self.assertEqual(sorted(re.search(r"sum_(\w32)_", name)[1] for name in tuned), types)
                self.assertFalse(set(tuned.values()) & set(plain.values()))
                self.assertEqual({digest for name, digest in code.items() if name not in tuned}, set(plain.values()))
        self.assertLessEqual(plain.items(), self.code("first").items())

    def test_a_build_for_another_architecture_is_the_same(self):
        self.assertEqual(self.code("first_sm_80"), self.code("plain_sm_80"))

    def test_only_the_measured_types_and_operator_are_tuned(self):
        first = self.namespace("first")
        calls = {"int": first, "float": first, "thrust": first, "unsigned": None, "maximum": None}
        self.assertEqual({call: self.tuned_by("first", call) for call in calls}, calls)

    def test_each_file_keeps_its_own_header_in_any_link_order(self):
        first, second = self.namespace("first"), self.namespace("second")
        self.assertNotEqual(first, second)
        for program in (self.program, self.reversed):
            self.assertEqual(
                {file: self.tuned_by(file, "int", program=program) for file in BUILDS},
                {"plain": None, "first": first, "second": second, "wrapped": first},
            )

    def test_a_size_from_any_file_serves_every_other_and_smaller_inputs(self):
        calls = [(file, "int") for file in BUILDS] + [("plain", "function"), ("plain", "function in place")]
        sizes = {call: self.size(*call) for call in calls}
        self.assertLess(sizes["plain", "int"], sizes["second", "int"])
        self.assertLess(sizes["second", "int"], sizes["first", "int"])
        for call in calls:
            for size in sizes.values():
                with self.subTest(call=call, size=size):
                    fits = call != ("plain", "int") and size >= sizes[call]
                    self.assertEqual(self.tuned_by(*call, size) is not None, fits)
                    self.assertEqual(self.tuned_by(*call, size, count=1000) is None, call == ("plain", "int"))

    def test_storage_that_is_too_small_for_cub_gives_cubs_error(self):
        for file, call in (("plain", "int"), ("first", "int"), ("plain", "function")):
            size = ctypes.byref(ctypes.c_size_t(16))
            status = getattr(self.program, file)(call.encode(), ctypes.c_void_p(4096), size, COUNT)
            self.assertEqual((status, self.program.take_launches()), (INVALID_VALUE, b""))

    def test_rounding_is_announced_and_can_be_kept(self):
        self.assertIn("the last bits of a result can change", self.notes)
        self.assertIn("// ROUNDING: scan_exclusive_sum of F32 ", (self.folder / "first.cuh").read_text())
        self.assertIsNone(self.tuned_by("second", "float"))

    def test_a_trace_tells_what_each_call_got(self):
        script = f"""import ctypes, os
program = ctypes.CDLL("{self.folder}/{"_".join(BUILDS)}.so", mode=os.RTLD_LAZY)
for size in (1 << 30, {self.size("plain", "int")}):
    program.wrapped(b"int", ctypes.c_void_p(4096), ctypes.byref(ctypes.c_size_t(size)), {COUNT})"""
        self.assertEqual(
            self.run_program("python3", "-c", script).stderr.splitlines(),
            ["cubtune: scan_exclusive_sum is tuned", "cubtune: scan_exclusive_sum has too little storage to be tuned"],
        )

    def preprocessed(self, *flags):
        done = self.run_program(
            self.nvcc[0], *flags, *self.nvcc[1:], "-E", "-include", "first.cuh", self.write("e.cu", "")
        )
        return done.stdout + done.stderr

    def test_it_can_be_turned_off_and_leaves_another_cccl_alone(self):
        use = 'within_storage("scan_exclusive_sum"'
        self.assertIn(use, self.preprocessed())
        self.assertNotIn(use, self.preprocessed("-DCUBTUNE_OFF_scan_exclusive_sum"))
        self.assertNotIn("namespace cub", self.preprocessed("-DCUBTUNE_OFF"))
        self.write("other/cuda/std/__cccl/version.h", "#define CCCL_VERSION 9009000\n")
        other = self.preprocessed("-Iother")
        self.assertIn("is for CCCL 3.5.0, and leaves any other as it is", other)
        self.assertNotIn("namespace cub", other)

    def test_a_file_that_cannot_have_cub_still_compiles(self):
        nvcc = [word for word in self.nvcc if not word.startswith("-std")]
        source = self.write("kernel.cu", "__global__ void kernel() {}\n")
        for flag in ("-std=c++14", "-Xcompiler=-fno-exceptions"):
            done = self.run_program(*nvcc, flag, "-include", "first.cuh", "-c", source)
            self.assertIn("does nothing in a file without C++17 or exceptions", done.stderr)


class Hooks(harness.Case):
    """A header that came in before its hook was set up would keep its function's name."""

    @functools.cached_property
    def cccl(self):
        return next(Path(word[2:]) for word in self.toolchain("sm_90") if Path(word[2:], "cub").is_dir())

    def included_by(self, headers):
        seen, pending = set(), list(headers)
        while pending:
            found = re.findall(r"(?m)^#\s*include <((?:cub|thrust)/.*)>", (self.cccl / pending.pop()).read_text())
            pending += set(found) - seen
            seen |= set(found)
        return seen

    def test_each_comes_after_the_hooked_headers_that_it_includes(self):
        files = configparser.ConfigParser(strict=False)
        for path in sorted((harness.ROOT / "search_spaces" / "hooks").glob("*.ini")):
            files.read_string(path.read_text().replace("\\\n", ""))
        hooks = [hook for hook in files.values() if "header" in hook]
        hooked = {hook["header"] for hook in hooks}
        self.assertGreater(len(hooked), 20)
        for hook in hooks:
            after = set(hook.get("after", "").replace(",", " ").split())
            self.assertEqual(self.included_by({hook["header"], *after}) & hooked - after, set(), hook.name)


class RealCalls(harness.Case):
    """Only the host code runs, so the device code is only checked for errors."""

    flags = ("-Ituned",)
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.nvcc, *cls.arguments = real_calls.export(cls)

    def test_each_call_gets_the_results_that_were_measured_for_it_or_none(self):
        self.run_program(
            self.nvcc, *self.flags, *self.arguments, *STRICT, "-fdevice-syntax-only", "-c", "-o", "calls.o"
        )
        include = Path(self.nvcc).parent.parent / "include"
        self.run_program("g++", f"-I{include}", "calls.o", HERE / "recording_runtime.cpp", "-o", "calls")
        self.assertEqual(real_calls.reached(self.run_program("./calls").stderr), real_calls.EXPECTED)
        kernels = re.findall(rb"\w+Kernel\w+", (self.folder / "calls.o").read_bytes())
        self.assertEqual({b"_sm90_1" in kernel for kernel in kernels if b"6opaque" in kernel}, {False})

    def preprocessed(self, header, *flags):
        source = self.write("e.cu", f"#include <{header}>\n")
        done = self.run_program(self.nvcc, *flags, *self.arguments[:-1], "-E", source)
        return done.stdout + done.stderr

    def test_a_file_reads_only_those_parts_of_a_folder_that_it_uses(self):
        self.assertNotIn("cubtune_", self.preprocessed("cub/block/block_scan.cuh", "-Ituned"))
        scans = self.preprocessed("cub/device/device_scan.cuh", "-Ituned")
        self.assertIn('within_storage("scan_inclusive_wide"', scans)
        self.assertNotIn("radix_sort_keys_general", scans)

    def test_a_folder_passes_on_to_cub_where_it_is_off_or_left_from_an_earlier_export(self):
        shutil.copytree(self.folder / "tuned", self.folder / "later")
        self.cubtune("export", "reduce_product", "--format", "drop-in-folder", "-o", "later")
        for flags in (["-Ituned", "-DCUBTUNE_OFF"], ["-Ilater"]):
            text = self.preprocessed("cub/device/dispatch/dispatch_scan.cuh", *flags)
            self.assertRegex(text, r"auto dispatch_with_accum\(")
            self.assertNotIn("cubtune_untuned", text)


class RealCallsWithOneHeader(RealCalls):
    """Only on request."""

    flags = ("-include", "tuned.cuh")


if __name__ == "__main__":
    harness.main(tests=["DropIn", "Hooks", "RealCalls"])
