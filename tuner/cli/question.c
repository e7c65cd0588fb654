#include "tuner/cli/question.h"

#include "tuner/base/units.h"
#include "tuner/space/variant_name.h"
#include "tuner/stats/score.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_TOP = 10 };

static const char *known_word(const char *text, const char *const *names, const char *what,
                              struct error *error) {
    struct suggestion nearest = {.wrong = text};
    for (; text && *names; names++) {
        if (strcasecmp(text, *names) == 0)
            return *names;
        suggest(&nearest, *names);
    }
    if (text)
        error_set(error, EXIT_BAD_INPUT, "unknown %s '%s'%s", what, text, nearest.hint);
    return NULL;
}

static bool in_range(const char *two_digits, int lowest, int highest) {
    int value = 10 * (two_digits[0] - '0') + two_digits[1] - '0';
    return value >= lowest && value <= highest;
}

static const char *read_date(const char *text, struct error *error) {
    static const char form[] = "0000-00-00T00:00:00";
    size_t at = 0;
    while (text && text[at] && form[at] &&
           (form[at] == '0' ? isdigit((unsigned char)text[at]) : text[at] == form[at]))
        at++;
    bool is_real =
        at < 4 || ((at < 7 || in_range(text + 5, 1, 12)) && (at < 10 || in_range(text + 8, 1, 31)) &&
                   (at < 13 || in_range(text + 11, 0, 24)) && (at < 16 || in_range(text + 14, 0, 59)));
    if (text && (at < 4 || !is_real || form[at] == '0' || (text[at] && strcmp(text + at, "Z") != 0)))
        error_set(error, EXIT_BAD_INPUT, "write a date as 2026-12-24 or 2026-12-24T22:00, in UTC; not '%s'",
                  text);
    return text;
}

/* Numbers are put as the database spells them: with powers of two in workloads, and plainly in policies. */
static void read_pairs(const struct arguments *arguments, enum option_id id, struct strings *pairs,
                       struct error *error) {
    struct strings items = {0};
    option_items(arguments, id, &items);
    for (size_t i = 0; i < items.count && !error->status; i++) {
        char *equals = strchr(items.items[i], '=');
        double number = 0;
        if (!equals) {
            error_set(error, EXIT_BAD_INPUT, "expected NAME=VALUE, not '%s'", items.items[i]);
            break;
        }
        *equals = '\0';
        char *name = trim(items.items[i]);
        const char *value = trim(equals + 1);
        for (char *c = name; *c; c++)
            *c = (char)tolower((unsigned char)*c);
        if (!parse_number(value, &number, &(struct error){0}))
            strings_add_owned(
                pairs, xformat("%s=%s", name,
                               id == OPTION_POLICY && strrchr(value, ':') ? strrchr(value, ':') + 1 : value));
        else
            strings_add_owned(pairs, id == OPTION_POLICY ? xformat("%s=%.0f", name, number)
                                                         : xformat("%s=%s", name, number_label(number).text));
    }
    strings_free(&items);
}

/* What a name builds depends on the target. */
static void read_variant(const struct arguments *arguments, struct catalog *catalog,
                         struct question *question, struct error *error) {
    const struct filter *filter = &question->filter;
    if (filter->algorithms.count != 1 || filter->types.count != 1) {
        error_set(error, EXIT_BAD_INPUT, "--policy with a variant's name needs one algorithm and one --type");
        return;
    }
    struct space *space = catalog_find(catalog, filter->algorithms.items[0], error);
    char *name = strings_join(&arguments->values[OPTION_POLICY], ",");
    struct target target;
    struct policy policy;
    if (space && target_init(&target, space, filter->types.items[0], filter->offset_type, error)) {
        target.arch = filter->arch_count ? filter->archs[0] : 0;
        if (policy_of_variant(&target, name, &policy, error)) {
            char *text = policy_text(space, &policy);
            strings_split(&question->fields, text, ",");
            free(text);
        }
    }
    free(name);
}

bool read_question(const struct arguments *arguments, struct catalog *catalog, struct question *question,
                   struct error *error) {
    struct strings statuses = {0};
    double limit = option_text(arguments, OPTION_HISTORY) ? DEFAULT_MAX_REGRESSION : INFINITY;
    catalog_open(catalog, arguments, false, error);
    read_filter(arguments, catalog, &question->filter, error);
    question->filter.origin =
        known_word(option_text(arguments, OPTION_ORIGIN), origin_names, "origin", error);
    question->stage = known_word(option_text(arguments, OPTION_STAGE), stage_names, "stage", error);
    question->since = read_date(option_text(arguments, OPTION_SINCE), error);
    question->before = read_date(option_text(arguments, OPTION_BEFORE), error);
    question->where = option_text(arguments, OPTION_WHERE);
    option_items(arguments, OPTION_STATUS, &statuses);
    for (size_t i = 0; i < statuses.count; i++) {
        const char *status = known_word(statuses.items[i], status_names, "status", error);
        strings_add(&question->statuses, status ? status : "");
    }
    strings_free(&statuses);
    if (option_text(arguments, OPTION_POLICY) && is_variant_name(option_text(arguments, OPTION_POLICY)))
        read_variant(arguments, catalog, question, error);
    else
        read_pairs(arguments, OPTION_POLICY, &question->fields, error);
    read_pairs(arguments, OPTION_WORKLOAD, &question->workloads, error);
    option_integer(arguments, OPTION_RUN, 1, INT64_MAX, &question->run, error);
    const char *top = option_text(arguments, OPTION_TOP);
    question->top = top && strcasecmp(top, "all") == 0 ? ALL_ROWS : USUAL_TOP;
    if (question->top != ALL_ROWS)
        option_integer(arguments, OPTION_TOP, 1, INT64_MAX, &question->top, error);
    option_real(arguments, OPTION_MAX_REGRESSION, parse_percentage, &limit, error);
    question->lowest_speedup = lowest_speedup(limit);
    return !error->status;
}

void question_free(struct question *question) {
    filter_free(&question->filter);
    strings_free(&question->statuses);
    strings_free(&question->fields);
    strings_free(&question->workloads);
}
