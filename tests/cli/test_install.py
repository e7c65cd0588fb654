"""`meson install`, moved elsewhere afterwards."""

import shutil

import harness


class Install(harness.Case):
    def test_a_moved_installation_works_from_another_folder(self):
        self.run_program(
            "meson", "install", "-C", harness.BUILD, "--no-rebuild", "--quiet", "--destdir", self.folder / "stage"
        )
        prefix = self.folder / "moved elsewhere"
        shutil.move(next((self.folder / "stage").rglob("bin/cubtune")).parent.parent, prefix)
        cubtune, share = prefix / "bin" / "cubtune", prefix / "share"
        self.run_program(
            cubtune, "tune", "histogram_even", "--replay", share / "cubtune/recordings" / harness.RECORDING.name
        )
        self.assertIn("struct histogram_even", self.run_program(cubtune, "export").stdout)
        space = share / "cubtune/examples/log_sum_exp.ini"
        self.assertIn(str(prefix), self.run_program(cubtune, "list", "--space", space, "--format", "csv").stdout)
        self.assertIn(".B \\-\\-budget TIME", (share / "man/man1/cubtune.1").read_text())
        self.assertIn("'*--budget[", (share / "zsh/site-functions/_cubtune").read_text())

        script = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _cubtune; echo "${COMPREPLY[*]}"'
        for words, expected in (
            (["sa"], "sass-diff"),
            (["tune", "--bud"], "--budget"),
            (["tune", "for_"], "for_each"),
            (["report", "--format", "h"], "html"),
        ):
            done = self.run_program(
                "bash", "-c", script, "-", share / "bash-completion/completions/cubtune", cubtune, *words
            )
            self.assertEqual(done.stdout.strip(), expected)


if __name__ == "__main__":
    harness.main()
