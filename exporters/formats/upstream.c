#include "exporters/formats/formats.h"

#include "exporters/tuning_code.h"
#include "exporters/upstream/remarks.h"
#include "exporters/verdict.h"
#include "tuner/base/template.h"
#include "tuner/base/units.h"

#include <stdlib.h>

/* Takes the sentence over. */
static void add_line(json_t *values, char *sentence) {
    if (sentence)
        json_set_owned(json_add_item(values, "lines"), "line", sentence);
}

/* Without a place in CCCL's headers, the statement stands alone. */
static void add_code(json_t *values, const struct choice *choice, const struct tuning_headers *headers,
                     long version, const struct error *no_headers) {
    struct tuning_site site = {0};
    struct error cause = *no_headers;
    if (!cause.status && tuning_site_find(&site, headers, &choice->target, version, &cause)) {
        add_line(values, xformat("In %s, before the last return of %s:", site.header->name, site.selector));
        char *block = tuning_block(&site, choice, &(struct strings){0}, false);
        json_setf(values, "form", "%s", trim(block));
        free(block);
    } else {
        char *selector = target_selector(&choice->target, version);
        add_line(values,
                 xformat("For %s, if cc == ::cuda::compute_capability{%d, %d}. Place it by hand: %s.",
                         selector, choice->target.arch / 10, choice->target.arch % 10, cause.message));
        json_set_owned(values, "form", tuning_statement(choice, choice->policy));
        free(selector);
    }
    tuning_site_free(&site);
}

static char *write_upstream(const struct export_request *request, struct error *error) {
    json_t *root = json_object();
    struct tuning_headers headers = {0};
    struct error no_headers = {0};
    struct cccl cccl = {0};
    if (cccl_find(&cccl, request->cccl_folder, NULL, &no_headers))
        tuning_headers_read(&headers, &cccl, &no_headers);
    for (size_t i = 0; i < request->count; i++) {
        const struct choice *choice = request->choices[i];
        const struct target *target = &choice->target;
        json_t *values = json_add_item(root, "targets");
        struct strings sentences = {0};
        json_setf(values, "title", "%s: %s items, %s offsets, sm_%d", target->space->name, target->type->name,
                  target->offset->name, target->arch);
        if (choice->policy) {
            caveats_of(choice, no_headers.status ? NULL : &cccl, &sentences);
            strings_add_owned(&sentences, describe_result(choice, choice->policy));
            checks_of(choice, &sentences);
        }
        for (size_t j = 0; j < sentences.count; j++)
            add_line(values, xstrdup(sentences.items[j]));
        add_line(values, describe_rules(choice));
        if (choice->policy)
            add_code(values, choice, &headers,
                     cccl_version_number(no_headers.status ? choice->study.cccl_version : cccl.version),
                     &no_headers);
        else if (!choice->function)
            add_line(values, xstrdup("Keep the default."));
        strings_free(&sentences);
    }
    char *text = template_render("exporters/templates/upstream.txt.in", root, escape_comment, error);
    json_decref(root);
    tuning_headers_free(&headers);
    cccl_free(&cccl);
    return text;
}

const struct export_format upstream_format = {
    .name = "upstream", .ships = SHIPS_POLICIES, .text = write_upstream};
