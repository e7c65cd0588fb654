"""Guard inputs on the simulated GPU, where $SIM_WEAK gives the policies with 16 items a weakness."""

import json
import re

import harness

SMALL_IF_SORTED = "data != sorted || elements <= 2^24"


class Guards(harness.SimulatedCase):
    def tune(self, weakness, *words, items="2, 8, 14, 16", affordable="true", **options):
        self.db = f"{self._testMethodName}.db"
        self.env = {**self.env, "SIM_WEAK": weakness}
        space = self.space(items=items, threads="128, 256, 1024")
        self.write(space, f"{(self.folder / space).read_text()}[affordable]\nlimit = {affordable}\n")
        self.at = ["--space", space, "--db", self.db]
        return self.cubtune("tune", *self.at, "--type", "I32", *words, env=self.env, **options)

    def tune_large(self, weakness, *words, **options):
        """With no function, on the one workload where 16 items are best and 14 nearly as good."""
        narrow = ["--axis", "elements=2^28", "--axis", "bins=32", "--max-policies", 1]
        return self.tune(weakness, *narrow, *words, **options)

    def export(self, *words):
        """The header, with each comment on one line."""
        return re.sub(r"\n\s*//\s*", " ", self.cubtune("export", *self.at, *words).stdout)

    def function(self):
        query = "SELECT policy, score FROM results WHERE kind = 'dispatch' AND status = 'ok' ORDER BY trial"
        text, score = self.sql(self.db, query)[-1]
        return json.loads(text), score

    def gain_at_largest(self, *words):
        rows = self.table("report", *self.at[:2], *words)
        return max((row["speedup"] for row in rows if row["exported"] and row["axis_elements"] == 2**28), default=1)

    def timings(self, stage, kind):
        return dict(
            self.sql(self.db, "SELECT workload, speedup FROM all_timings WHERE stage = ? AND kind = ?", stage, kind)
        )

    def test_the_function_is_made_of_policies_that_hold(self):
        self.tune("sorted", "--max-policies", 5)
        rules, score = self.function()
        self.assertEqual({re.search(r"items=(\d+)", policy)[1] for policy in rules["policies"]}, {"2", "14"})
        self.assertGreater(score, 1.33)
        audit = self.timings("audit", "dispatch")
        self.assertGreaterEqual(len(audit), 200)
        self.assertGreater(min(audit.values()), 1 / 1.03)
        for kind in ("data=sorted", "data=long_runs", "pointers=misaligned", "cache=warm"):
            self.assertTrue(any(kind in name for name in audit), kind)
        self.assertEqual(set(audit) & set(self.timings("guard", "dispatch")), set())
        self.assertRegex(self.export(), r"Audited on \d\d\d fresh inputs .* Built with -rdc=true, it holds")

    def test_a_loss_between_the_tuned_values_costs_only_its_region(self):
        self.tune("some_bins", "--max-policies", 5, items="2, 8, 16")
        rules, score = self.function()
        self.assertGreater(score, 1.37)
        self.assertIn("threads=1024,items=16,flaw=none", rules["policies"])
        self.assertGreater(min(self.timings("audit", "dispatch").values()), 1 / 1.03)
        self.assertLess(min(self.timings("guard", "policy").values()), 0.8)
        self.assertIn("> 1024", self.export())

    def test_no_rule_hides_where_a_guard_is_too_costly_to_draw(self):
        self.tune("sorted", "--max-policies", 5, items="8, 16", affordable=SMALL_IF_SORTED)
        self.assertFalse(any("items=16" in policy for policy in self.function()[0]["policies"]))

    def test_a_policy_that_holds_on_the_stand_ins_serves_the_costly_sizes(self):
        self.tune("none", "--max-policies", 5, items="8, 16", affordable=SMALL_IF_SORTED)
        self.assertIn("threads=1024,items=16,flaw=none", self.function()[0]["policies"])

    def test_a_loss_on_a_stand_in_gives_the_larger_sizes_back_too(self):
        self.tune("sorted", "--limit", "sorted:120%", items="16", affordable=SMALL_IF_SORTED)
        self.assertGreater(self.gain_at_largest("--db", self.db, "--limit", "sorted:120%"), 1.05)
        self.assertLess(self.gain_at_largest("--db", self.db), 1.05)

    def test_a_stand_ins_loss_counts_against_an_earlier_function_and_ships_with_it(self):
        self.tune("sorted", "--guard", "no-sorted", items="16", affordable=SMALL_IF_SORTED)
        self.assertGreater(self.gain_at_largest("--db", self.db), 1.05)
        self.cubtune("tune", *self.at[:2], "--type", "I32", "--db", "later.db", env=self.env)
        self.cubtune("merge", "later.db", "--db", self.db)
        self.cubtune("export", *self.at, "--format", "winners", "-o", "winners.jsonl")
        for db in (self.db, "winners.jsonl"):
            self.assertLess(self.gain_at_largest("--db", db), 1.05)

    def test_a_loss_just_below_a_small_tuned_size_does_not_cost_it_its_gain(self):
        self.tune("one_tile", "--axis", "elements=4096", "--axis", "bins=32", items="16")
        rules, score = self.function()
        self.assertGreater(score, 1.04)
        self.assertGreaterEqual(rules["rules"][0]["above"]["elements"], 2304)

    def test_rules_stay_near_the_bins_that_were_named(self):
        self.tune("none", "--axis", "elements=2^16", "--axis", "bins=2048", items="2")
        rules, _ = self.function()
        self.assertEqual(min(rule["above"]["bins"] for rule in rules["rules"]), 256)
        self.assertEqual({name.split("bins=")[1] for name in self.timings("confirm", "dispatch")}, {"2048"})

    def test_a_user_who_knows_the_data_gets_the_faster_policy(self):
        self.tune("sorted", "--guard", "no-sorted")
        self.assertTrue(any("items=16" in policy for policy in self.function()[0]["policies"]))
        self.assertFalse(any("data=sorted" in name for name in self.timings("audit", "dispatch")))
        self.assertIn("NOT GUARDED: sorted.", self.export())

    def test_a_limit_of_its_own_admits_a_known_loss(self):
        self.tune("sorted", "--limit", "sorted:120%")
        self.assertTrue(any("items=16" in policy for policy in self.function()[0]["policies"]))
        self.assertRegex(self.export("--limit", "sorted:120%"), r"known to be \d+\.\d% slower, at \S+data=sorted")
        self.assertIn("the region has gone back to CUB's default", self.export())

    def test_a_limit_is_for_the_algorithms_of_a_sweep_that_have_its_axis(self):
        plan = self.write("two.ini", "[tune reduce_sum]\ntypes = I32\n[tune histogram_even]\ntypes = I32\n")
        for targets in (["histogram_even", "reduce_sum", "--type", "I32"], ["--plan", plan]):
            self.assertEqual(len(self.table("tune", *targets, "--limit", "bins=2048:10%", "--dry-run")), 2)
            self.assertIn("bims", self.cubtune("tune", *targets, "--limit", "bims=2:9%", "--dry-run", status=2).stderr)
        self.write("two.ini", "[tune reduce_sum]\n[tune scan_inclusive]\n[sweep]\nlimit = bins=2048:10%\n")
        self.assertRegex(self.cubtune("tune", "--plan", plan, "--dry-run", status=2).stderr, "two.ini:4: limit: .*bins")

    def test_reconfirm_adds_the_evidence_that_an_unguarded_result_lacks(self):
        self.tune("sorted", "--guard", "off", items="2, 8, 16")
        self.assertEqual(self.sql(self.db, "SELECT * FROM all_results WHERE stage IN ('guard', 'audit')"), [])
        self.assertIn("UNGUARDED", self.export())
        self.cubtune("reconfirm", *self.at, "--guard", "all", env=self.env, status=None)
        header = self.export()
        self.assertNotIn("UNGUARDED", header)
        self.assertIn("Audited on", header)
        self.assertFalse(any("items=16" in policy for policy in self.function()[0]["policies"]))

    def test_a_plain_selector_must_hold_at_small_sizes(self):
        self.tune_large("none", items="8, 16")
        audited = self.sql(self.db, "SELECT policy FROM all_results WHERE stage = 'audit'")
        self.assertEqual(audited, [])
        self.assertLess(min(self.timings("guard", "policy").values()), 0.9)
        self.assertNotIn("struct simulated", self.cubtune("export", *self.at, status=None).stdout)

    def test_wrong_output_on_a_guard_input_bars_the_policy(self):
        self.tune("wrong_on_sorted")
        wrong = self.sql(self.db, "SELECT policy, reason FROM results WHERE status = 'wrong'")
        self.assertTrue(wrong)
        for policy, reason in wrong:
            self.assertIn("items=16", policy)
            self.assertIn("data=sorted", reason)
        self.assertFalse(any("items=16" in policy for policy in self.function()[0]["policies"]))

    def test_a_loss_with_rdc_is_found_and_left_to_the_default(self):
        self.tune("rdc", items="2, 8, 16")
        self.assertLess(min(self.timings("rdc", "policy").values()), 0.8)
        header = self.export()
        self.assertRegex(header, r"Built with -rdc=true, \d of its policies lose.* Built from PTX, it holds")
        self.assertIn("__CUDACC_RDC__", header)

    def test_a_loss_from_ptx_is_found(self):
        self.tune("ptx", items="2, 8, 16")
        self.assertRegex(self.export(), r"Built with -rdc=true, it holds. Built from PTX, \d of its policies lose")


if __name__ == "__main__":
    harness.main()
