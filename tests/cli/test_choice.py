"""What is exported, what is refused, and what is offered instead."""

import csv
import html
import re
import shlex
import unittest

import harness
from fabricate import finalist, histogram_policy, load, speedups, trial

REJECTED = harness.SHARED / "data" / "tables" / "histogram_i32_rejected.csv"
BOLD, MODEST = histogram_policy(1024), histogram_policy(512)
ONE_LOSS = finalist(BOLD, speedups(1.76, b2048=1 / 1.06))


class Choice(harness.Case):
    def load(self, trials, **study):
        return load(self, f"{self._testMethodName}.db", trials, **study)

    @unittest.skipUnless(REJECTED.exists(), "the published figures are not here")
    def test_the_policy_that_cccl_sent_back_is_refused(self):
        with open(REJECTED) as file:
            figures = {
                f"elements=2^{row['elements_pow2']},bins={row['bins']},entropy={row['entropy']}": 1
                / (1 + float(row["time_diff_pct"]) / 100)
                for row in csv.DictReader(file)
            }
        db = self.load(finalist(BOLD, figures))
        refusal = self.cubtune("export", *db, "-o", "refused.cuh", status=1).stderr
        self.assertIn("slower by 40.5% at elements=2^20,bins=2048,entropy=1; 36.9% at elements=2^16", refusal)
        self.assertFalse((self.folder / "refused.cuh").exists())
        losses = self.cubtune("report", *db, "--full").stdout.split("Losses\n")[1].split("Speed-up")[0]
        self.assertEqual(losses.count("elements="), 13)

    def test_a_report_of_several_targets_opens_with_a_row_for_each(self):
        self.load(ONE_LOSS, type="F32")
        db = self.load(finalist(MODEST, speedups(1.2, b2048=0.99)))
        lines = self.cubtune("report", *db, "--format", "md").stdout.splitlines()
        exported, refused = ([cell.strip() for cell in line.split("|")[2:-1]] for line in lines[4:6])
        self.assertEqual(refused[:7], ["F32", "I32", "sm_90", "keep the default, REPLAYED", "", "", ""])
        self.assertEqual(exported[3], "policy, REPLAYED")
        self.assertRegex(exported[5], r"^1\.200 at ")
        self.assertRegex(exported[6], r"^0\.990 at .*bins=2048")
        self.assertIn("<td>keep the default, REPLAYED</td>", self.cubtune("report", *db, "--format", "html").stdout)

    def test_one_loss_is_refused_then_offered_then_exported_once_accepted(self):
        db = self.load(ONE_LOSS, type="F32")
        refusal = self.cubtune("export", *db, status=1)
        self.assertEqual(refusal.stdout, "")
        self.assertRegex(
            refusal.stderr, r"With --max-regression 6(\.1)?%, the single policy could be threads_per_block=1024"
        )
        self.assertIn("slower by 6.0% at elements=2^28,bins=2048,entropy=1", refusal.stderr)
        accepted = self.cubtune("export", *db, "--max-regression", "7%", "--reason", "we use 32 bins").stdout
        self.assertIn(".threads_per_block = 1024", accepted)
        self.assertIn("// Loss accepted: we use 32 bins", accepted)
        self.assertEqual(self.cubtune("export", *db).stdout, accepted)
        for form in ("text", "md", "html"):
            self.assertIn("we use 32 bins", self.cubtune("report", *db, "--format", form).stdout)
        self.cubtune("export", *db, "--max-regression", "3%", status=1)

    def test_consent_does_not_pass_to_another_policy(self):
        db = self.load(ONE_LOSS)
        self.cubtune("export", *db, "--max-regression", "7%", "--reason", "fine")
        self.load(finalist(MODEST, speedups(2, b32=0.95)))
        self.assertNotIn("= 512", self.cubtune("export", *db).stdout)

    def test_the_limit_picks_from_the_front(self):
        db = self.load(ONE_LOSS + finalist(MODEST, speedups(1.2)))
        self.assertIn("threads_per_block = 512", self.cubtune("export", *db).stdout)
        self.assertIn("threads_per_block = 1024", self.cubtune("export", *db, "--max-regression", "none").stdout)
        self.assertRegex(
            self.cubtune("report", *db, "--avoid", "bins=2048").stdout, r"\(confirmed\), which scores 1.200"
        )

    def test_weights_change_the_winner(self):
        db = self.load(finalist(BOLD, speedups(1.1, b32=2)) + finalist(MODEST, speedups(1.1, b2048=1.8)))
        self.assertIn("threads_per_block = 1024", self.cubtune("export", *db).stdout)
        self.assertIn("threads_per_block = 512", self.cubtune("export", *db, "--weight", "bins=2048:3").stdout)

    def test_unconfirmed_and_unclear_gains_are_not_exported(self):
        db = self.load([trial(BOLD, speedups(2), "search"), *finalist(MODEST, speedups(1.02), width=0.03)])
        self.assertIn("no confirmed policy is clearly faster", self.cubtune("export", *db, status=1).stderr)

    def test_a_policy_seen_wrong_on_another_gpu_is_barred(self):
        db = self.load(finalist(BOLD, speedups(2)))
        self.cubtune("export", *db)
        wrong = trial(BOLD, {}, "search", status="wrong", reason="miscounted")
        self.load([wrong, *finalist(MODEST, speedups(0.9))], gpu_uuid="GPU-other")
        self.load(finalist(BOLD, speedups(2)))
        self.cubtune("export", *db, status=1)

    def test_a_rejected_policy_stays_one_word_of_its_command(self):
        other, hostile = histogram_policy(704), "x'; <b>$(id)"
        wrong = [trial(policy, {}, "search", status="wrong", reason="miscounted") for policy in (BOLD, other)]
        db = self.load([*wrong, *finalist(MODEST, speedups(1.2))])
        self.sql(db[1], "UPDATE trials SET policy = ? WHERE policy = ?", hostile, other)
        page = self.cubtune("report", *db, "--format", "html").stdout
        commands = [shlex.split(html.unescape(cell)) for cell in re.findall(r"<td>(cubtune bench [^<]*)</td>", page)]
        self.assertCountEqual([words[-2:] for words in commands], [["--policy", BOLD], ["--policy", hostile]])
        self.assertEqual(commands[0][2:7], ["histogram_even", "--type", "I32", "--offset", "I32"])

    def test_sm107_is_exported_only_where_it_was_measured(self):
        db = self.load(finalist(MODEST, speedups(1.2)))
        self.assertIn("on an sm_107 GPU", self.cubtune("export", *db, "--arch", "sm107", status=1).stderr)
        self.load(finalist(BOLD, speedups(1.3)), arch=107)
        header = self.cubtune("export", *db, "--arch", "10.7").stdout
        self.assertIn("compute_capability{10, 7}", header)
        self.assertNotIn("compute_capability{9, 0}", header)
        self.assertIn("compute_capability{9, 0}", self.cubtune("export", *db, "--arch", "90,107").stdout)

    def test_the_upstream_form_has_the_variant_and_scores(self):
        text = self.cubtune("export", *self.load(finalist(MODEST, speedups(1.25))), "--format", "upstream").stdout
        self.assertIn(
            "// ipt_16.tpb_512.rle_1.ws_0.mem_1.ld_1.laid_0.vec_2 with init_kernel_pdl_trigger_max_bins=0 "
            "1.250000  1.250000  1.250000  1.250000\n"
            "return HistogramPolicy{512, 16, 4, BLOCK_LOAD_DIRECT, LOAD_LDG, true, SMEM, false, 0};",
            text,
        )
        self.assertIn("tuning_histogram.cuh, before the last return", text)
        self.assertIn("is_same_v<SampleT, ::cuda::std::int32_t>", text)
        self.assertIn("if (cc == ::cuda::compute_capability{9, 0})", text)

    def test_a_printed_name_finds_its_policy(self):
        db = self.load(finalist(MODEST, speedups(1.25)) + finalist(BOLD, speedups(1.1)))
        name = re.search(r"// (ipt_.*)", self.cubtune("export", *db).stdout)[1]
        rows = self.table("query", "histogram_even", "--type", "I32", "--policy", name, *db)
        self.assertEqual({row["policy"] for row in rows}, {MODEST})
        self.assertIn("one --type", self.cubtune("query", "--policy", name, *db, status=2).stderr)

    def test_a_refused_export_leaves_the_old_file(self):
        old = self.write("old.cuh", "// yesterday's\n")
        self.cubtune("export", *self.load(ONE_LOSS), "-o", old, status=1)
        self.assertEqual(old.read_text(), "// yesterday's\n")

    def test_texts_stay_text(self):
        text = "=1+1 */ <script>alert('x')</script> | \"q\" \\\n#error ??/"
        db = self.load(finalist(BOLD, speedups(1.76, b2048=0.95), checks=text, reason=text), gpu_name=text)
        header = self.cubtune("export", *db, "--max-regression", "7%", "--reason", text + "\\").stdout
        for line in header.splitlines():
            self.assertFalse("//" in line and line.endswith(("\\", "??/")), line)
            self.assertLessEqual(len(line), 120)
            if "script" in line or "#error" in line:
                self.assertTrue(line.lstrip().startswith("//"), line)
        for form in ("html", "md"):
            self.assertNotRegex(self.cubtune("report", *db, "--format", form).stdout, r"(?<!\\)<script")
        rows = csv.DictReader(self.cubtune("query", *db, "--format", "csv").stdout.splitlines(keepends=True))
        self.assertEqual(next(rows)["reason"], "'" + text)


if __name__ == "__main__":
    harness.main()
