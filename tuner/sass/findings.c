#include "tuner/sass/findings.h"

#include <stdlib.h>

void sass_findings_free(struct sass_findings *findings) {
    for (struct sass_finding *finding = findings->items; finding < findings->items + findings->count;
         finding++) {
        free(finding->target);
        free(finding->arch);
        free(finding->trouble);
        free(finding->follow_up);
        difference_free(&finding->difference);
    }
    free(findings->items);
    strings_free(&findings->unchecked);
    *findings = (struct sass_findings){0};
}
