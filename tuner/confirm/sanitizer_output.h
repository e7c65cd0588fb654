/* Reads what compute-sanitizer and the worker under it have printed. */
#pragma once

#include "tuner/base/text.h"

struct sanitizer_output {
    char *text;
    struct strings findings; /* Their kinds, without addresses, counts and template arguments. */
    char *complaint;         /* The tool's word that it could not do its job, or null. */
    bool has_summary;
    size_t passed_runs;
    bool has_wrong_run;
    bool ran_out_of_memory;
};

/* Takes over the text. */
struct sanitizer_output sanitizer_output_read(char *text);
void sanitizer_output_free(struct sanitizer_output *output);
