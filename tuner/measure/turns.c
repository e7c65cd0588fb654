#include "tuner/measure/turns.h"

#include "tuner/base/alloc.h"
#include "tuner/base/cooperative_tasks.h"
#include "tuner/base/time_use.h"

#include <math.h>
#include <stdlib.h>

enum { ASKING_SECONDS = 300 }; /* The driver may take a minute to compile a large kernel. */

/* In seconds. One that has needed room may have to make all its inputs again after the others' turns. */
static const double long_turn = 3;
static const double caution = 1.1; /* Work overruns more often than it ends early. */

static size_t place_of(const struct seat *seat) {
    size_t place = 0;
    while (place < seat->turns->seat_count && seat->turns->seats[place] != seat)
        place++;
    return place;
}

static size_t free_number(const struct turns *turns) {
    unsigned long long used = 0;
    for (size_t i = 0; i < turns->seat_count; i++)
        used |= 1ULL << turns->seats[i]->number;
    return (size_t)__builtin_ctzll(~used);
}

void seat_expect(struct seat *seat, double step_seconds, double later_seconds) {
    seat->step_seconds = step_seconds;
    seat->step_end = seat_seconds(seat) + step_seconds;
    seat->later_seconds = later_seconds;
}

/* A step that has overrun is not yet done. */
double seat_needed_seconds(const struct seat *seat) {
    return fmax(seat->step_end - seat_seconds(seat), 0.2 * seat->step_seconds) + seat->later_seconds;
}

static bool is_short_of_time(const struct turns *turns) {
    double needed = 0;
    for (size_t i = 0; i < turns->seat_count; i++)
        needed += seat_needed_seconds(turns->seats[i]);
    return turns->deadline > 0 && now() + caution * needed > turns->deadline;
}

static double precedence(const struct seat *seat) {
    return is_short_of_time(seat->turns) ? seat->worth / (seat_needed_seconds(seat) + 1) : 0;
}

/* Null if none waits. */
static struct seat *next_in_line(const struct turns *turns) {
    struct seat *next = NULL;
    for (size_t i = 0; i < turns->seat_count; i++) {
        struct seat *seat = turns->seats[i];
        double lead = seat->ticket && next ? precedence(seat) - precedence(next) : 0;
        if (seat->ticket && (!next || lead > 0 || (lead == 0 && seat->ticket < next->ticket)))
            next = seat;
    }
    return next;
}

void seat_take(struct seat *seat) {
    struct turns *turns = seat->turns;
    if (seat->has_turn)
        return;
    if (place_of(seat) == turns->seat_count) {
        seat->number = free_number(turns);
        *APPEND(turns->seats, turns->seat_count) = seat;
    }
    turns->holder = turns->holder ? turns->holder : seat;
    for (seat->ticket = ++turns->issued; turns->holder != seat;)
        tasks_sleep();
    seat->ticket = 0;
    time_use_resume(turns->changed_at > 0 ? now() - turns->changed_at : 0);
    turns->changed_at = now();
    seat->has_turn = true;
}

void seat_leave(struct seat *seat) {
    struct turns *turns = seat->turns;
    if (!seat->has_turn)
        return;
    double seconds = now() - turns->changed_at;
    seat->ended_seconds += seconds;
    turns->ended_seconds += seconds;
    turns->changed_at += seconds;
    seat->has_turn = false;
    time_use_pause();
    turns->holder = next_in_line(turns);
    if (turns->holder)
        tasks_wake();
}

void seat_share(struct seat *seat, double longest) {
    const struct turns *turns = seat->turns;
    const struct seat *next = seat->has_turn ? next_in_line(turns) : NULL;
    if (next && precedence(next) >= precedence(seat) &&
        now() - turns->changed_at > (seat->needs_room || seat->is_urgent ? long_turn : longest))
        seat_leave(seat);
    seat_take(seat);
}

void seat_close(struct seat *seat) {
    struct turns *turns = seat->turns;
    if (!turns || place_of(seat) == turns->seat_count)
        return;
    seat_take(seat);
    enum activity before = activity_begin(ACTIVITY_PREPARING);
    process_stop(&seat->worker);
    activity_begin(before);
    size_t place = place_of(seat);
    turns->seats[place] = turns->seats[--turns->seat_count];
    if (!turns->seat_count) {
        free(turns->seats);
        turns->seats = NULL;
    }
    seat_leave(seat);
}

double seat_seconds(const struct seat *seat) {
    return seat->ended_seconds + (seat->has_turn ? now() - seat->turns->changed_at : 0);
}

double seat_others_seconds(const struct seat *seat) {
    const struct turns *turns = seat->turns;
    bool is_anothers = turns->holder && turns->holder != seat && turns->holder->has_turn;
    return turns->ended_seconds - seat->ended_seconds + (is_anothers ? now() - turns->changed_at : 0);
}

size_t turns_workers(const struct turns *turns) {
    size_t workers = 0;
    for (size_t i = 0; i < turns->seat_count; i++)
        workers += turns->seats[i]->worker.pid != 0;
    return workers;
}

void seat_ask(struct seat *seat, json_t *request) {
    double deadline = now() + ASKING_SECONDS;
    enum receipt receipt = NOTHING_YET;
    json_t *reply = NULL;
    seat->is_asking = true;
    process_send(&seat->worker, request);
    while ((receipt = process_receive(&seat->worker, &reply)) == NOTHING_YET && now() < deadline &&
           !stop_requested())
        pool_pump(seat->pool, seat->worker.socket, POLL_SECONDS);
    if (receipt != RECEIVED)
        process_stop(&seat->worker);
    seat->is_asking = false;
    json_decref(reply);
}

void seat_release_memory(struct seat *seat) {
    enum activity before = activity_begin(ACTIVITY_PREPARING);
    if (seat->worker.pid && seat->holds_memory)
        seat_ask(seat, json_pack("{s:b}", "release", true));
    seat->holds_memory = false;
    activity_begin(before);
}

bool seat_others_hold_memory(const struct seat *seat) {
    for (size_t i = 0; i < seat->turns->seat_count; i++) {
        const struct seat *other = seat->turns->seats[i];
        if (other != seat && other->worker.pid && other->holds_memory)
            return true;
    }
    return false;
}

bool seat_make_room(struct seat *seat) {
    bool is_memory_enough = seat_others_hold_memory(seat);
    bool has_taken = false;
    for (size_t i = 0; i < seat->turns->seat_count; i++) {
        struct seat *other = seat->turns->seats[i];
        if (other == seat || !other->worker.pid)
            continue;
        while (other->is_asking)
            pool_pump(seat->pool, -1, 0.02);
        if (is_memory_enough)
            seat_release_memory(other);
        else
            process_stop(&other->worker);
        has_taken = true;
    }
    seat->needs_room |= has_taken;
    return has_taken;
}
