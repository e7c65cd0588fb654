/* Several targets are under way on one GPU, each with a worker of its own, and take turns on it. Only the one
 * whose turn it is runs anything there. So the GPU serves one target while another waits for a build.
 *
 * Turns go round while there is time for all. Otherwise that would leave all unfinished, so the seat that is
 * worth most for the time that it needs goes first. */
#pragma once

#include "tuner/base/process.h"
#include "tuner/compile/pool.h"

/* Starts zeroed. */
struct turns {
    struct seat **seats;
    size_t seat_count;
    unsigned long issued; /* Tickets. */
    struct seat *holder;  /* Whose turn it is, or is about to be. */
    double deadline;      /* On the clock of now(); zero for none. */
    double changed_at;    /* When a turn last began or ended; zero before the first. */
    double ended_seconds; /* Of all turns that are over. */
};

/* One target's place. Starts zeroed, with the first two set. */
struct seat {
    struct turns *turns;
    struct pool *pool;
    struct process worker;
    size_t number;        /* No other seat has it meanwhile. */
    unsigned long ticket; /* Zero unless it waits. */
    bool has_turn;
    bool holds_memory;
    bool needs_room; /* The others have had to make room for it. */
    bool is_urgent;  /* Long builds can start only after its present work. */
    bool is_asking;
    double ended_seconds;
    double worth; /* Of getting its work done. */
    double step_seconds;
    double step_end; /* On the clock of seat_seconds(). */
    double later_seconds;
};

/* Waits for the seat's turn, unless it has it. */
void seat_take(struct seat *seat);
/* The same, but a turn that has lasted so long first makes way for those that wait. */
void seat_share(struct seat *seat, double longest);
/* Ends the turn, if there is one. */
void seat_leave(struct seat *seat);
/* Stops the worker, too. */
void seat_close(struct seat *seat);

/* How long the seat has had the GPU, and how long all others have. */
double seat_seconds(const struct seat *seat);
double seat_others_seconds(const struct seat *seat);
size_t turns_workers(const struct turns *turns);

/* Tells how long the seat expects to need the GPU: for the step that begins, and for all later ones. */
void seat_expect(struct seat *seat, double step_seconds, double later_seconds);
/* What is left of that. */
double seat_needed_seconds(const struct seat *seat);

/* Sends the worker a request whose reply doesn't matter, and takes over the reference. */
void seat_ask(struct seat *seat, json_t *request);
/* Has the worker free its inputs. */
void seat_release_memory(struct seat *seat);
bool seat_others_hold_memory(const struct seat *seat);
/* The others free their memory or, if they have, lose their workers. False if nothing was left to take. */
bool seat_make_room(struct seat *seat);
