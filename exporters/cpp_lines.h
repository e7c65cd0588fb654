/* Keeps generated C++ to the line length of CUB's own headers. */
#pragma once

enum { CPP_COLUMNS = 120 };

/* A copy with long comments, statements and `#pragma message`s broken, and no spaces at the ends of lines. It
 * expects no block comments, and no literals that span lines. */
char *cpp_fitted(const char *source);
