/* A search space as its INI file gives it. docs/spaces.md describes the format. */
#pragma once

#include "kernels/support/abi.h"
#include "tuner/base/text.h"
#include "tuner/space/expr.h"
#include "tuner/space/types.h"

/* Every space has these axes after its own. The first value of each is the usual one. */
enum builtin_axis { AXIS_DATA, AXIS_POINTERS, AXIS_CACHE, BUILTIN_AXES };

enum {
    MAX_PARAMETERS = 49,
    MAX_OWN_AXES = CUBTUNE_MAX_AXES - 1, /* An adapter also sees `data`. */
    MAX_AXES = MAX_OWN_AXES + BUILTIN_AXES,
    MAX_DISPATCH_AXES = 2,
    MAX_VALUES = 65536,
    MAX_GUARDS = 64, /* A set of them is the bits of one word. */
};

/* Where expressions find their variables. Parameters come first. */
enum slot {
    SLOT_TYPE_SIZE = MAX_PARAMETERS,
    SLOT_TYPE_MAX,
    SLOT_IS_FLOAT,
    SLOT_OFFSET_SIZE,
    SLOT_ARCH,
    SLOT_COMPILER,
    SLOT_VALUE_SIZE,
    SLOT_FIRST_AXIS,
};

enum { SLOT_COUNT = SLOT_FIRST_AXIS + MAX_AXES };

enum parameter_kind { PARAMETER_INTEGER, PARAMETER_BOOLEAN, PARAMETER_ENUMERATION, PARAMETER_GRID_CONSTANT };

struct parameter {
    const char *name; /* The field's path in CUB's policy struct. */
    enum parameter_kind kind;
    const char *scope; /* Of an enumeration: "" or "ScanAlgorithm::". */
    int64_t *values;   /* Integers ascend; an enumerator is an index into the space's symbols. */
    size_t value_count;
    const struct expr *condition; /* Null if always active. */
    const char *condition_text;
    int64_t start;                 /* For when CUB's default leaves the parameter inactive. */
    const struct expr *derivation; /* If set, the value follows from those above, and is not searched. */
    const char *derivation_text;
};

/* A field, or a whole struct, that keeps the value of CUB's default. */
struct kept {
    const char *name;
    const char *reason;
    size_t position; /* How many parameters come before it. */
    long since;      /* The first CCCL_VERSION that has it, or zero. */
};

/* `using name = cpp;`, for the adapter. */
struct alias {
    const char *name;
    const char *cpp;
};

/* A change to one of CCCL's headers that the NVRTC route's host side needs. */
struct edit {
    const char *header;
    const char *old;
    const char *replacement;
};

struct formula {
    const char *name;
    const char *text;
    const struct expr *expr;
    const char *path;
    int line;
    bool is_safety; /* A constraint against policies that compile, but are known to be wrong. */
};

struct formulas {
    struct formula *items;
    size_t count;
};

/* Ascending, without repeats. */
struct numbers {
    double *items;
    size_t count;
};

struct axis {
    const char *name;
    struct numbers values;
    struct numbers probes;  /* Where a dispatching function is confirmed as well. */
    struct numbers allowed; /* All that the adapter can make, or the ends of a range. Empty for any. */
    bool allows_range;
    struct strings names; /* If there are any, a value is a position among them. */
    struct strings files; /* For each name, the file that it stands for, or "". */
    bool is_size;
    const char
        *argument; /* The axis as C++ on the function's parameters; null if it can't be dispatched on. */
};

/* A kind of input that carries no weight, and on which a result must not lose: some values of one axis. */
struct guard {
    const char *name;
    size_t axis;
    struct numbers values;
    bool is_range; /* All whole numbers from the first value to the last. */
};

/* The CUB function that an exported dispatching function stands in for. `name` is null if there is none. */
struct function {
    const char *name;
    const char *calls;
    const char *template_parameters;
    const char *parameters;
    const char *type;
    const char *measured;
    const char *when;   /* Null, or a condition at run time for calls like the adapter's. */
    const char *value;  /* The type of the values of pairs. */
    const char *offset; /* The offset type, if that is no template parameter named OffsetT. */
    const char *form_names;
    const char *suffixes; /* Each overload exists again with each of these after its name and CUB's. */
};

/* Whether the function also takes d_temp_storage, and whether CUB makes any use of that. */
enum two_phase { NO_TWO_PHASE, TWO_PHASE, TWO_PHASE_WITHOUT_STORAGE };

/* Another overload of the function, such as the one that works in place. */
struct form {
    const char *name;
    bool is_listed; /* Only then is it complete, and exported. */
    struct function function;
};

/* A function inside CUB that a drop-in header stands in for. docs/spaces.md describes the members. */
struct hook {
    const char *name;
    bool is_listed; /* Only then is it complete, and exported. */
    const char *cccl;
    const char *class_name;
    const char *header;
    const char *after;
    const char *borrows;
    const char *scope;
    const char *function;
    const char *member;
    const char *calls;
    const char *template_parameters;
    const char *explicit_arguments;
    const char *parameters;
    const char *selector;
    const char *tuning;
    const char *type;
    const char *value;
    const char *offsets;
    const char *locals;
    const char *measured;
    const char *also;
    const char *when;
};

struct drop_in {
    const char *hook_names;   /* Null if a drop-in header can't reach the algorithm. */
    const char *measured;     /* Null, or what tells its calls from others that pass the same hooks. */
    const char *reorders;     /* Null, or the type whose items a policy combines in an order of its own. */
    const char *when;         /* The same at run time. */
    const char *follows_code; /* "true" if its conditions name the aliases of [code], and so hold for any. */
    struct hook *hooks;
    size_t hook_count;
};

struct space {
    struct arena arena;
    const char *path;
    const char *text; /* With that of the files that it includes. */
    const char *name;
    const char *summary;
    int64_t
        slowness; /* For estimates: how many times as long as a copy of its items it takes. Zero means one. */
    const char *adapter; /* A full path. */
    const char *operation;
    struct {
        struct type *items;
        size_t count;
        size_t other_count; /* Those after them, which are tuned only when they are named. */
    } types;
    struct strings offsets;
    const char *header;
    const char *kernels;          /* Null if the algorithm has no NVRTC route. */
    struct strings tuned_kernels; /* Empty if all that take the selector depend on the parameters. */
    const char *policy_type;
    const char *default_selector;
    const char *later_selector; /* Null, or the default selector from the CCCL_VERSION below. */
    long later_since;
    const char *conversion;  /* Null, or C++ that makes the policy from `policy`, the default selector's. */
    const char *requirement; /* Null, or what the call passes to cuda::execution::require(). */
    const char *own_header;  /* Null, or the full path of the user's types and operators. */
    struct alias *aliases;
    size_t alias_count;
    struct edit *edits;
    size_t edit_count;
    struct kept *kept;
    size_t kept_count;
    struct parameter parameters[MAX_PARAMETERS];
    size_t parameter_count;
    struct strings symbols;
    struct strings
        grid_settings; /* Empty unless the last parameter is grid_constant; see grid_parameter.h. */
    struct formulas constraints;
    struct formulas shape;
    struct formulas hints;
    struct formulas variant;
    struct formulas workload_constraints;
    struct formulas usual_workloads; /* They thin out the space's own values, and forbid nothing. */
    struct formulas guard_constraints;
    struct formulas special_calls; /* Workloads on which their neighbours' timings say nothing. */
    struct axis axes[MAX_AXES];
    size_t axis_count; /* With the built-in ones. */
    size_t size_axis;
    struct workload_memo *workload_memo;
    struct guard guards[MAX_GUARDS]; /* The first is `sizes`, and has no values; see guards.h. */
    size_t guard_count;
    struct strings other_guards; /* Names of shared guards that do not apply to this space. */
    struct function function;
    enum two_phase two_phase;
    struct form *forms;
    size_t form_count;
    struct drop_in drop_in;
};

void axis_free(struct axis *axis);
/* Accepts null. */
void space_free(struct space *space);
