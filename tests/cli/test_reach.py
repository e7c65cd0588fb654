"""Which calls can be tuned, and which forms and hooks a space has. toolchain/test_drop_in.py compiles the results."""

import harness
from candidates import SHAPES
from fabricate import finalist, histogram_policy, load, speedups

TILE = "threads_per_block=608,items_per_thread=4,vec_size=2,reduce_algorithm=BLOCK_REDUCE_RAKING,load_modifier=LOAD_CS"
REDUCE = ",".join(f"{kernel}_tile.{field}" for kernel in ("multi", "single") for field in TILE.split(","))
GAIN = {"elements=2^20": 1.2}


class Targets(harness.Case):
    def planned(self, *words):
        return [(row["type"], row["workloads"]) for row in self.table("tune", *words, "--dry-run")]

    def test_other_value_types_are_tuned_only_when_named(self):
        self.assertEqual(
            self.planned("radix_sort_pairs", "--type", "U64/U32,F32/F32"), [("U64/U32", 8), ("F32/F32", 8)]
        )
        self.assertEqual({name.split("/")[1][0] for name, _ in self.planned("radix_sort_pairs")}, {"I"})

    def test_long_long_and_char_go_wherever_their_counterparts_do(self):
        for algorithm, spelling, name in (
            ("scan_inclusive", "long long", "LL"),
            ("histogram_even", "char", "CHAR"),
            ("radix_sort_pairs", "unsigned long long", "ULL/I32"),
            ("radix_sort_pairs", "ULL/ULL", "ULL/ULL"),
            ("reduce_sum_wide", "int/long long", "I32/LL"),
        ):
            self.assertEqual([item for item, _ in self.planned(algorithm, "--type", spelling)], [name])
        self.assertNotIn("LL", [item for item, _ in self.planned("scan_inclusive")])
        self.cubtune("tune", "reduce_deterministic", "--type", "LL", "--dry-run", status=2)

    def test_an_own_type_may_have_the_name_of_one_of_those(self):
        text = "[include scan_inclusive]\n[algorithm]\ntypes = Char, I8\n[type Char]\ncpp = short\nsize = 2\n"
        self.assertEqual(self.planned("--space", self.write("mine.ini", text), "--type", "char"), [("Char", 4)])

    def test_each_value_of_a_narrow_type_can_have_a_bin(self):
        for item, bins in (("U8", 256), ("U16", 65536)):
            self.assertEqual(self.planned("histogram_even", "--type", item, "--axis", f"bins={bins}"), [(item, 8)])
        for algorithm, item, bins in (("even", "U8", 257), ("even", "I8", 128), ("range", "U8", 256)):
            words = [f"histogram_{algorithm}", "--type", item, "--axis", f"bins={bins}", "--dry-run"]
            self.cubtune("tune", *words, status=2)

    def test_further_shapes_are_tuned_only_when_named(self):
        named = {row["algorithm"] for row in self.table("list", "--all")}
        planned = {row["algorithm"] for row in self.table("tune", "--all", "--type", "I32", "--dry-run")}
        self.assertLessEqual(set(SHAPES), named - planned)
        manual = (harness.ROOT / "docs" / "algorithms.md").read_text()
        self.assertEqual([name for name in SHAPES if f"`{name}`" not in manual], [])
        self.assertEqual(self.planned("scan_inclusive_wide", "--type", "int/long"), [("I32/I64", 4)])

    def test_a_sort_takes_any_bits_of_an_integer_and_all_of_a_float(self):
        sort = ["radix_sort_pairs_general", "--axis", "order=descending", "--axis", "elements=1000"]
        self.assertEqual(self.planned(*sort, "--type", "U64/B12", "--axis", "bits=44"), [("U64/B12", 1)])
        self.assertEqual(self.planned(*sort, "--type", "F32/F32"), [("F32/F32", 1)])
        for item, bits, cause in (("F32", 16, "floats_are_sorted_whole"), ("I32", 44, "bits_fit_the_key")):
            done = self.cubtune("tune", *sort, "--type", item, "--axis", f"bits={bits}", "--dry-run", status=2)
            self.assertIn(cause, done.stderr)


class Reach(harness.Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        load(cls, "cubtune.db", finalist(histogram_policy(512), speedups(1.2)))

    def export(self, text, *words, status=0):
        space = self.write("mine.ini", f"[include histogram_even]\n{text}\n")
        return self.cubtune("export", "--space", space, *words, status=status)

    def test_a_space_inherits_forms_and_hooks_only_for_the_same_call(self):
        self.write("mine.cu", "")
        for change, has_forms, has_hooks in (
            ("[function]\nname = Count", True, True),
            ("[algorithm]\nadapter = mine.cu", True, False),
            ("[code]\nOp = int", True, False),
            ("[function]\nmeasured = true", False, False),
        ):
            with self.subTest(change):
                self.assertEqual("d_temp_storage" in self.export(change).stdout, has_forms)
                done = self.export(change, "--format", "drop-in", status=0 if has_hooks else 1)
                self.assertEqual("is left out, because its space has no [drop_in]" in done.stderr, not has_hooks)

    def test_a_mistake_in_a_form_or_hook_is_named(self):
        for text, cause in (
            ("[function]\nforms = in_place", "there is no [form in_place]"),
            ("[function]\nforms = a\n[form a]\ntemplate = class T", "[form a] lacks 'parameters'"),
            ("[form a]\nparamters = int n", "did you mean 'parameters'"),
            ("[form]\ncalls = f", "write [form NAME]"),
            ("[drop_in]\nhooks = b", "there is no [hook b]"),
            ("[drop_in]\nhooks = b\n[hook b]\ncccl = 3.5.0", "[hook b] lacks 'class'"),
            ("[drop_in]\nreorders = V", "reorders T, or the V of pairs"),
            ("[drop_in]\nfollows_code = maybe", "true or false"),
            ("[hook histogram_even]\nmember = Dispatch", "needs 'calls'"),
            ("[algorithm]\ntypes = I32/I64, I32\n[function]\nvalue = int", "and I32 is none"),
            ("[algorithm]\nother_values = U8", "lacks 'values'"),
        ):
            with self.subTest(text):
                self.assertIn(cause, self.export(text, status=2).stderr)

    def test_hooks_for_another_cccl_are_not_exported(self):
        done = self.export("[hook histogram_even]\ncccl = 3.4.0", "--format", "drop-in", "-o", "none.cuh", status=1)
        self.assertIn("its hooks are not written for CCCL 3.5.0", done.stderr)
        self.assertFalse((self.folder / "none.cuh").exists())

    def test_a_drop_in_folder_is_never_written_over_cub(self):
        theirs = self.write("cccl/cub/config.cuh", "").parent
        done = self.cubtune("export", "--format", "drop-in-folder", "-o", "cccl", status=2)
        self.assertIn("holds CUB", done.stderr)
        self.assertEqual([path.name for path in theirs.iterdir()], ["config.cuh"])

    def test_full_range_calls_get_only_results_that_were_confirmed_on_them(self):
        for bins, is_left_out in ((128, True), (256, False)):
            figures = {f"elements=2^20,bins={bins},entropy=1": 1.2}
            db = load(self, f"{bins}.db", finalist(histogram_policy(512), figures), type="U8")
            for form in ("header", "drop-in"):
                with self.subTest(bins=bins, form=form):
                    text = self.cubtune("export", *db, "--format", form).stdout
                    self.assertRegex(text, r"is_same_v<LevelT, int> && \w+::histogram_even_full_range<T, ")
                    condition = text.split("bool histogram_even_full_range =")[1].split(";")[0]
                    self.assertEqual("!(is_target<T, OffsetT, cuda::std::uint8_t, 4>" in condition, is_left_out)

    def test_a_report_tells_where_rounding_can_change(self):
        sums = load(self, "sums.db", finalist(REDUCE, GAIN), algorithm="reduce_sum", type="F32")
        self.assertIn("last bits", " ".join(self.cubtune("report", *sums).stdout.split()))
        self.assertNotIn("last bits", " ".join(self.cubtune("report").stdout.split()))


if __name__ == "__main__":
    harness.main()
