#include "exporters/sass_report.h"

#include "tuner/base/alloc.h"
#include "tuner/base/process.h"
#include "tuner/base/template.h"

#include <stdlib.h>
#include <string.h>

static const char *state_of(const struct sass_finding *finding) {
    return finding->trouble ? "not checked" : sameness_names[finding->difference.sameness];
}

static json_t *flat_table(const struct sass_findings *findings) {
    json_t *table = table_new("target,arch,state,allowed,details,excerpt,compare");
    for (const struct sass_finding *finding = findings->items; finding < findings->items + findings->count;
         finding++) {
        char *details = strings_join(&finding->difference.details, "\n");
        table_add(table, "sssbsss", finding->target, finding->arch, state_of(finding), finding->is_allowed,
                  finding->trouble ? finding->trouble : details, finding->difference.excerpt.data,
                  finding->follow_up);
        free(details);
    }
    for (size_t i = 0; i < findings->unchecked.count; i++)
        note("not checked: %s", findings->unchecked.items[i]);
    return table;
}

/* A target's findings are adjacent. */
static json_t *grid_table(const struct sass_findings *findings) {
    json_t *table = table_new("target");
    for (size_t i = 0; i < findings->count; i++) {
        const struct sass_finding *finding = &findings->items[i];
        if (i == 0 || strcmp(finding->target, finding[-1].target) != 0)
            table_add(table, "s", finding->target);
        json_append_text(table, "columns", finding->arch);
        json_setf(json_array_get(json_object_get(table, "rows"), table_row_count(table) - 1), finding->arch,
                  "%s%s", state_of(finding),
                  finding->is_allowed && finding->difference.sameness ? " (allowed)" : "");
    }
    return table;
}

static void add_follow_ups(json_t *values, const struct sass_findings *findings) {
    struct strings commands = {0};
    for (const struct sass_finding *finding = findings->items; finding < findings->items + findings->count;
         finding++) {
        if (!finding->follow_up || !finding->difference.sameness ||
            strings_contain(&commands, finding->follow_up))
            continue;
        struct text archs = {0};
        for (const struct sass_finding *other = finding; other < findings->items + findings->count; other++)
            if (other->follow_up && other->difference.sameness &&
                strcmp(other->follow_up, finding->follow_up) == 0)
                text_addf(&archs, "%s%s", archs.length ? ", " : "", other->arch);
        json_t *item = json_add_item(values, "follow_ups");
        json_setf(item, "command", "%s", finding->follow_up);
        json_set_owned(item, "archs", text_take(&archs));
        strings_add(&commands, finding->follow_up);
    }
    json_object_set_new(values, "has_follow_ups", json_boolean(commands.count));
    strings_free(&commands);
}

char *sass_report_text(const struct sass_findings *findings, enum table_format format, struct error *error) {
    bool is_flat = format == TABLE_JSON || format == TABLE_CSV;
    json_t *table = is_flat ? flat_table(findings) : grid_table(findings);
    char *text = table_text(table, format);
    json_decref(table);
    if (is_flat)
        return text;
    json_t *values = json_object();
    json_set_owned(values, "table", text);
    for (const struct sass_finding *finding = findings->items; finding < findings->items + findings->count;
         finding++) {
        if (!finding->trouble && !finding->difference.sameness)
            continue;
        json_t *item = json_add_item(values, "changes");
        json_setf(item, "title", "%s on %s: %s", finding->target, finding->arch, state_of(finding));
        json_object_set_new(item, "excerpt", json_text(finding->difference.excerpt.data));
        for (size_t i = 0; i < finding->difference.details.count; i++)
            json_setf(json_add_item(item, "details"), "line", "%s", finding->difference.details.items[i]);
        if (finding->trouble)
            json_setf(json_add_item(item, "details"), "line", "%s", finding->trouble);
    }
    for (size_t i = 0; i < findings->unchecked.count; i++)
        json_append_text(values, "unchecked", findings->unchecked.items[i]);
    add_follow_ups(values, findings);
    text = format == TABLE_MARKDOWN
               ? template_render("exporters/templates/sass.md.in", values, escape_markdown, error)
               : template_render("exporters/templates/sass.txt.in", values, escape_plain, error);
    json_decref(values);
    return text;
}
