#include "bench/measure/race.h"

#include <math.h>

#include "bench/engines/worker/check.h"
#include "bench/measure/schedule.h"
#include "bench/system/machine.h"
#include "solvers/floor/floor.h"

/* Restarts are the independent samples, so a longer budget buys more of them, and longer ones only
 * for the laps that a case wants. */
static const double LONGEST_RESTART_SECONDS = 0.1;

/* Beside a slow solver, a fast one still gets this share of its time, at little cost. */
static const double SHARE_OF_SLOWEST = 0.05;

/* A block longer than this warms itself up, and is too dear to repeat for calibration. */
static const double LONG_BLOCK_NS = 20e6;

/* Two builds of one solver that differ by more need blocks of their own lengths. */
static const double MOST_BETWEEN_TWINS = 3;

/* The floor is steady and quick, and needs only this much of a solver's time. */
static const double SHARE_OF_FLOOR = 0.25;

typedef struct {
    const pl_variant *variant;
    pl_process process;
    pl_pace pace;
    uint32_t blocks, blocks_done; /* in one restart */
} lane;

typedef struct {
    const pl_case *c;
    pl_limits limits;
    pl_race *race;
    pl_error *error;
    lane lanes[PL_MOST_VARIANTS + 1]; /* the variants', and then perhaps the floor's */
    uint32_t order[PL_MOST_VARIANTS + 1], lane_count;
    pl_random random;

    pl_race_observer *observe;
    void *context;
    double expected_end;
} track;

static bool in_race(const track *t, size_t i) {
    return t->race->entrants[i].status.code == PL_OK;
}

static uint32_t place_in_team(const track *t, uint32_t i) {
    return t->c->team_size ? i % t->c->team_size : 0;
}

static bool start(track *t, size_t i) {
    bool ok = pl_process_start(&t->lanes[i].process, &t->c->pool, t->lanes[i].variant, t->limits,
                               t->error);
    t->race->entrants[i].status = t->lanes[i].process.status;
    return ok;
}

static bool ask(track *t, size_t i, pl_request request, pl_reply *reply) {
    bool ok = pl_process_ask(&t->lanes[i].process, request, reply, t->error);
    t->race->entrants[i].status = t->lanes[i].process.status;
    return ok;
}

/* Wall time, unless another process had the core for part of it. A solver that sleeps still pays.
 */
static uint64_t charged_ns(const pl_reply *reply) {
    bool robbed =
        reply->preempted && !reply->slept && reply->cpu_ns > 0 && reply->cpu_ns < reply->real_ns;
    return robbed ? reply->cpu_ns : reply->real_ns;
}

/* The checking pass was cold and counted states, so a short one is timed again. */
static bool calibrate(track *t, size_t i, double pass_ns) {
    const pl_variant *own = t->lanes[i].variant;
    for (int attempt = 0; attempt < 3 && pass_ns < LONG_BLOCK_NS && in_race(t, i); attempt++) {
        pl_request request = {PL_TIME, 0, t->c->count, pl_pace_for(t->c->count, pass_ns).passes};
        pl_reply reply;
        double began = pl_now_seconds();
        if (!ask(t, i, request, &reply)) return false;
        /* Making arguments or a graph is not timed, but it does take up the block. */
        double block_ns = own->user_solver || own->solver->preparation
                              ? 1e9 * (pl_now_seconds() - began)
                              : (double)charged_ns(&reply);
        pass_ns = fmin(pass_ns, block_ns / request.passes);
    }
    t->lanes[i].pace = pl_pace_in_team(pl_pace_for(t->c->count, pass_ns), t->c->team_size);
    /* Rows of one solver's code get the same slices, so that nothing but chance parts them. */
    for (size_t twin = 0; twin < i; twin++) {
        const lane *other = &t->lanes[twin];
        if (in_race(t, twin) && other->variant->solver == own->solver &&
            other->variant->isa == own->isa &&
            fabs(log(other->pace.lap_ns / other->pace.passes / pass_ns)) < log(MOST_BETWEEN_TWINS))
            t->lanes[i].pace = other->pace;
    }
    return true;
}

bool pl_qualify(const pl_case *c, size_t variant, pl_limits limits, pl_process *process,
                pl_entrant *entrant, double *pass_ns, pl_error *error) {
    pl_reply reply;
    if (!pl_start_for_whole_pool(process, c, &c->variants[variant], limits, error) ||
        !pl_check_answers(process, c, PL_ANSWER, &reply, error))
        return false;
    *entrant = (pl_entrant){
        .status = process->status,
        .memory_bytes = reply.memory_bytes,
        .workspace_bytes = process->workspace_bytes,
        .states = reply.states == PL_STATES_UNKNOWN ? NAN : (double)reply.states / c->count};
    *pass_ns = (double)reply.real_ns;
    return true;
}

static double fewest_restarts(const pl_case *c) {
    return c->fewest_restarts ? c->fewest_restarts : PL_FEWEST_RESTARTS;
}

double pl_restart_seconds(const pl_case *c, double lap_seconds) {
    return fmin(c->budget_seconds / fewest_restarts(c),
                fmax(LONGEST_RESTART_SECONDS, c->laps_wanted * lap_seconds));
}

double pl_race_time_left(const pl_case *c, const pl_race *race, double began, double guess) {
    double spent = pl_now_seconds() - began, each = race->restarts ? spent / race->restarts : guess;
    if (race->restarts >= fewest_restarts(c) && spent + each / 2 >= c->budget_seconds) return 0;
    return fmax(c->budget_seconds - spent, each * (fewest_restarts(c) - race->restarts));
}

pl_random pl_fresh_random(void) {
    pl_random random = {0};
    pl_random_absorb(&random, (uint64_t)(pl_now_seconds() * 1e9));
    return random;
}

/* Shares out one restart's time. Returns its expected length in seconds, 0 if all have failed. */
static double share_time(track *t) {
    double slowest_ns = 0, laps_ns = 0, total_ns = 0, racing = 0;
    for (size_t i = 0; i < t->c->variant_count; i++) {
        if (!in_race(t, i)) continue;
        slowest_ns = fmax(slowest_ns, t->lanes[i].pace.lap_ns);
        laps_ns += t->lanes[i].pace.lap_ns / t->lanes[i].pace.runners;
        racing++;
    }
    if (racing == 0) return 0;
    double share_ns =
        fmax(1e9 * pl_restart_seconds(t->c, laps_ns / 1e9) / racing, slowest_ns * SHARE_OF_SLOWEST);
    for (size_t i = 0; i < t->lane_count; i++) {
        lane *l = &t->lanes[i];
        l->blocks = l->blocks_done = 0;
        if (!in_race(t, i)) continue;
        l->blocks = pl_blocks_for(
            &l->pace, share_ns * (i < t->c->variant_count ? l->pace.runners : SHARE_OF_FLOOR));
        total_ns += l->pace.lap_ns * l->blocks / l->pace.slices / l->pace.runners;
    }
    return total_ns / 1e9;
}

/* A random order, then its mirror image, so that steady drift favours no one. */
static void reorder(track *t, uint32_t round) {
    uint32_t count = t->lane_count;
    if (round % 2 == 0) pl_random_shuffle(&t->random, t->order, count);
    for (uint32_t i = 0; round % 2 == 1 && i < count / 2; i++) {
        uint32_t moved = t->order[i];
        t->order[i] = t->order[count - 1 - i];
        t->order[count - 1 - i] = moved;
    }
}

static bool start_and_warm(track *t, size_t i) {
    const pl_pace *pace = &t->lanes[i].pace;
    pl_reply discarded;
    return start(t, i) && (pace->lap_ns / pace->slices > LONG_BLOCK_NS ||
                           ask(t, i, pl_block_request(pace, pace->slices - 1), &discarded));
}

static bool take_turn(track *t, uint32_t i) {
    lane *l = &t->lanes[i];
    uint32_t block = l->blocks_done++;
    if (!pl_runs_block(&l->pace, i, block)) return true;
    pl_request request = pl_block_request(&l->pace, block);
    pl_reply reply;
    t->observe(t->context, t->expected_end - pl_now_seconds());
    if (!ask(t, i, request, &reply)) return false;
    pl_sample sample = {i,
                        t->race->restarts,
                        request.first,
                        request.count,
                        request.passes,
                        reply.real_ns,
                        reply.cpu_ns,
                        charged_ns(&reply)};
    return !in_race(t, i) || pl_append(&t->race->samples, sample, t->error);
}

static bool run_restart(track *t) {
    size_t count = t->lane_count;
    uint32_t rounds = 0;
    reorder(t, 0);
    for (size_t place = 0; place < count; place++) {
        uint32_t i = t->order[place];
        if (in_race(t, i) && !start_and_warm(t, i)) return false;
        if (t->lanes[i].blocks > rounds) rounds = t->lanes[i].blocks;
    }
    for (uint32_t round = 0; round < rounds; round++) {
        reorder(t, round);
        for (size_t place = 0; place < count; place++) {
            uint32_t i = t->order[place];
            if (in_race(t, i) && pl_takes_turn(t->lanes[i].blocks, rounds, round) &&
                !take_turn(t, i))
                return false;
        }
    }
    for (size_t i = 0; i < count; i++) pl_process_stop(&t->lanes[i].process);
    t->race->restarts++;
    return true;
}

/* The floor has no answers to check, so its first pass is only timed. */
static bool qualify(track *t, size_t i, double *pass_ns) {
    if (i < t->c->variant_count)
        return pl_qualify(t->c, i, t->limits, &t->lanes[i].process, &t->race->entrants[i], pass_ns,
                          t->error);
    pl_reply reply;
    if (!start(t, i) || !ask(t, i, (pl_request){PL_TIME, 0, t->c->count, 1}, &reply)) return false;
    *pass_ns = (double)charged_ns(&reply);
    return true;
}

static bool run(track *t) {
    for (uint32_t i = 0; i < t->lane_count; i++) {
        double pass_ns;
        t->order[i] = i;
        /* Each answer is checked again while it is timed, so a team's first speaks for it. */
        if (place_in_team(t, i) > 0) {
            t->race->entrants[i] = t->race->entrants[i - 1];
            t->lanes[i].pace = t->lanes[i - 1].pace;
            continue;
        }
        if (!qualify(t, i, &pass_ns) || !calibrate(t, i, pass_ns)) return false;
        pl_process_stop(&t->lanes[i].process);
    }
    double began = pl_now_seconds(), planned, left;
    while ((planned = share_time(t)) > 0 &&
           (left = pl_race_time_left(t->c, t->race, began, planned)) > 0) {
        t->expected_end = pl_now_seconds() + left;
        if (!run_restart(t)) return false;
    }
    return true;
}

/* `race->has_floor` says whether the floor takes part. */
static bool hold_race(const pl_case *c, pl_limits limits, pl_race_observer *observe, void *context,
                      pl_race *race, pl_error *error) {
    static const pl_solver reader = {.name = PL_FLOOR_NAME};
    const pl_variant the_floor = {.solver = &reader, .isa = pl_isa_best()};
    track t = {.c = c,
               .limits = limits,
               .race = race,
               .error = error,
               .observe = observe,
               .context = context};
    t.random = pl_fresh_random();
    for (size_t i = 0; i < c->variant_count; i++) t.lanes[t.lane_count++].variant = &c->variants[i];
    if (race->has_floor) t.lanes[t.lane_count++].variant = &the_floor;
    bool ok = run(&t);
    for (size_t i = 0; i < t.lane_count; i++) pl_process_stop(&t.lanes[i].process);
    return ok;
}

bool pl_race_workers(const pl_case *c, pl_limits limits, pl_race_observer *observe, void *context,
                     pl_race *race, pl_error *error) {
    *race = (pl_race){.metric = "time"};
    return hold_race(c, limits, observe, context, race, error);
}

bool pl_race_workers_and_floor(const pl_case *c, pl_limits limits, pl_race_observer *observe,
                               void *context, pl_race *race, pl_error *error) {
    *race = (pl_race){.metric = "time", .has_floor = true};
    return hold_race(c, limits, observe, context, race, error);
}
