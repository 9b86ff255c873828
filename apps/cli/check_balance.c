#include "check_balance.h"
#include "terminal.h"
#include "words.h"

#include <math.h>

void record_balance(Balance *balance, const amble_world *world, amble_walker walker) {
    if (balance->ticks++ == 0)
        balance->mass = amble_rig_mass(amble_walker_rig(world, walker));
    double margin = amble_walker_balance_margin(world, walker);
    if (isnan(margin))
        return;
    if (balance->supported_ticks++ == 0 || margin < balance->margin) {
        balance->margin = margin;
        balance->least_at = amble_world_time(world);
    }
    balance->inside_ticks += margin > 0;
}

static double inside_percent(const Balance *balance) {
    return 100.0 * (double)balance->inside_ticks / (double)balance->ticks;
}

static json_t *real_if(bool is_known, double value) {
    return is_known ? json_real(value) : json_null();
}

json_t *balance_json(const Balance *balance) {
    bool stood = balance->supported_ticks > 0;
    return json_pack("{so so sf so}", "margin", real_if(stood, balance->margin), "least_at",
                     real_if(stood, balance->least_at), "inside_percent", inside_percent(balance),
                     "mass", real_if(balance->mass > 0, balance->mass));
}

void say_balance(const Balance *balance) {
    if (balance->supported_ticks == 0) {
        say("  balance margin    none: no foot was ever planted");
        return;
    }
    /* Rounded down, so that 100% means always. */
    say("  balance margin    %.1f mm at its least, at %.2f s; positive for %.0f%% of the time",
        balance->margin * MILLIMETRES, balance->least_at, floor(inside_percent(balance)));
    if (balance->mass > 0)
        say("  centre of mass    from the links' masses, %.4g kg in all", balance->mass);
    else
        say("  centre of mass    estimated from its shape, since it has no masses");
}
