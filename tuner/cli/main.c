#include "tuner/base/alloc.h"
#include "tuner/base/colour.h"
#include "tuner/cli/manual.h"
#include "tuner/cli/output_path.h"
#include "tuner/compile/nvrtc_server.h"
#include "tuner/measure/worker.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct subcommand *const commands[] = {
    &doctor_command,    &list_command,     &compile_command, &bench_command,     &profile_command,
    &tune_command,      &status_command,   &slurm_command,   &query_command,     &report_command,
    &export_command,    &evidence_command, &lift_command,    &reconfirm_command, &compare_command,
    &sass_diff_command, &import_command,   &merge_command};

static void print_usage(FILE *out) {
    fputs("usage: cubtune COMMAND [OPTIONS]\n\nFinds, proves and exports faster policies for CUB's device "
          "algorithms.\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n  cubtune tune histogram_even --type I32 --budget 3m\n  cubtune export --arch sm_90 -o "
          "tuning.cuh\n"
          "\n`cubtune COMMAND --help` tells more. Exit status: 0 done, 1 a check found something,\n"
          "2 bad input, 3 the environment lacks something.\n",
          out);
}

static void run_command(int count, char **words, struct error *error) {
    struct suggestion nearest = {.wrong = words[0]};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        suggest(&nearest, commands[i]->name);
        if (strcmp(commands[i]->name, words[0]) != 0)
            continue;
        struct arguments arguments;
        if (arguments_parse(&arguments, commands[i], count - 1, words + 1, error)) {
            if (arguments.wants_help)
                print_command_help(commands[i]);
            else if (check_output_path(&arguments, error))
                commands[i]->run(&arguments, error);
        }
        arguments_free(&arguments);
        return;
    }
    error_set(error, EXIT_BAD_INPUT, "unknown command '%s'%s", words[0], nearest.hint);
}

int main(int argc, char **argv) {
    struct error error = {0};
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size is then an error like a full disk. */
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    /* Names with two underscores are for cubtune's own child processes, and for its build. */
    if (strcmp(argv[1], "__worker") == 0)
        worker_serve();
    else if (strcmp(argv[1], "__nvrtc") == 0)
        nvrtc_serve();
    else if (strcmp(argv[1], "__manual") == 0 && argc == 3)
        print_manual(commands, COUNT_OF(commands), argv[2], &error);
    else if (strcmp(argv[1], "--version") == 0)
        puts("cubtune " CUBTUNE_VERSION);
    else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0)
        print_usage(stdout);
    else
        run_command(argc - 1, argv + 1, &error);
    if (fflush(stdout) != 0 || ferror(stdout))
        error_set(&error, EXIT_ENVIRONMENT, "can't write the output");
    if (error.status)
        note("%s %s", wants_colour(stderr) ? RED "cubtune:" PLAIN : "cubtune:", error.message);
    return (int)error.status;
}
