/* Colour, on a terminal that has it, unless NO_COLOR is set. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#define RED "\033[31m"
#define GREEN "\033[32m"
#define YELLOW "\033[33m"
#define PLAIN "\033[0m"

bool wants_colour(FILE *stream);
/* A copy in which the words of verdicts and statuses stand out. */
char *with_colour(const char *text);
