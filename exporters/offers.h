/* The trade-offs that someone might take: results that other limits would export. */
#pragma once

#include "tuner/choice/choice.h"

enum { MAX_OFFERS = 7 };

struct offer {
    const struct confirmed_result *result;
    bool by_guard; /* Leaving out named guards would do. */
    bool by_limit; /* So would a limit that its gain might be worth. With neither, it needs more policies. */
};

/* Functions first. Returns how many there are. */
size_t list_offers(const struct choice *choice, struct offer offers[MAX_OFFERS]);
/* Whether the score is far enough above the rival's, or the default's if that is null, to be worth a word. */
bool is_worth_more(double score, const struct confirmed_result *rival);
