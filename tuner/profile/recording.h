/* One run of the user's program, with the recorder injected. */
#pragma once

#include "tuner/compile/toolchain.h"
#include "tuner/profile/call_rules.h"

/* Starts zeroed. */
struct program_recording {
    char *folder;          /* Temporary. */
    struct strings traces; /* One for each process that used CUDA. */
    int wait_status;
};

/* Runs the words with no shell, in this process's group and with its input and output. Signals sent to this
 * process meanwhile go to the program. A program that runs and fails is no error. */
bool program_record(struct program_recording *recording, const struct strings *words,
                    const char *toolkit_root, const struct call_rules *rules, struct error *error);
/* Removes the folder. */
void program_recording_free(struct program_recording *recording);
