/* A walker that foresees a collision tries a fan of velocities, and takes the one that strays least
 * for the time that it gains. That is then cut back so that it closes on nobody faster than the gap
 * allows, which is what keeps a crush apart. Constants are in gait units. */
#include "steer/dodge.h"

#include "base/random.h"
#include "gait/tick/root.h"

#define LEAST_RADIUS 0.3f /* for the feet, which swing out beyond a slim body */
#define ELBOW_ROOM 0.04f
#define BERTH 0.12f       /* that it likes to leave besides */
#define FORESIGHT 2.2f    /* seconds */
#define WEAVING 3.0f      /* times less, for those who stand, since a way among them bends */
#define LONGEST_REACH 10  /* radii */
#define FASTEST 8.0f      /* metres a second; a command may ask for any more */
#define SIDESTEP 0.7f     /* metres a second: the fastest, sideways or backward */
#define SLOWEST_FAN 0.35f /* so that one that is creeping can still get out of the way */
#define FEAR 2.0f         /* the cost of a collision now, against 1 for no headway */
#define IMPATIENCE 1.7f   /* the cost of standing, which is more than that of going round */
#define RIGHT_OF_WAY 2.0f /* times the radius of another, which then does the dodging */
#define ASIDE 0.25f       /* the cost of going aside at full speed */
#define HABIT 0.25f       /* the cost of changing its mind */
#define KEEP_RIGHT 0.24f  /* settles who goes which way when two meet squarely */
#define SAME_WAY 0.8f     /* a cosine */
#define DEAD_END 1.5f     /* the cost of a way in which the ground has stopped it */

#define CLOSING_TIME 0.35f /* seconds in which it may use up its share of a gap */
#define TRUST 0.75f        /* of the speed at which a neighbour draws away */
#define PASSES 4
#define NOTABLE 0.2f  /* metres a second of change that call for a plan of their own... */
#define URGENT 0.08f  /* ...and that do when a neighbour is within a berth */
#define PATIENCE 4.0f /* seconds of trying to get in among those who have arrived */
#define CREEP 0.04f   /* metres a second, under which it stands instead */

/* What one walker knows as it chooses. */
typedef struct {
    const Presence *self;
    const Neighbours *neighbours;
    Way ahead, wish;
    float unit, speed, second; /* metres, metres a second and seconds in one of the gait's */
} Outlook;

static Way way_plus(Way a, Way b, float factor) {
    return (Way){a.x + b.x * factor, a.z + b.z * factor};
}

static Way way_times(Way way, float factor) {
    return (Way){way.x * factor, way.z * factor};
}

static float way_dot(Way a, Way b) {
    return a.x * b.x + a.z * b.z;
}

static float way_length(Way way) {
    return square_root(way_dot(way, way));
}

static Way way_left(Way way) {
    return (Way){way.z, -way.x};
}

static Way way_of(Way ahead, float forward, float aside) {
    return way_plus(way_times(ahead, forward), way_left(ahead), aside);
}

static Way ahead_of(const Root *root) {
    Turn turn = turn_of(root->heading + coast_of(&root->turn) / 2);
    return (Way){turn.sin, turn.cos};
}

/* ---- How others see it ----------------------------------------------------------------------- */

float amb_personal_radius(const Body *body, float unit) {
    float widest = greater(greater(body->extent.x, body->extent.z), body->radius);
    return (at_least(widest, LEAST_RADIUS) + ELBOW_ROOM) * unit;
}

static bool is_going(const Planner *planner) {
    return planner->command.speed != 0 || planner->command.strafe != 0;
}

static bool may_dodge(const Planner *planner) {
    return !planner->controller.in_charge && planner->footing == ON_FOOT;
}

Presence amb_presence_of(const Subject *subject, const Pilot *pilot, int64_t tick) {
    const Planner *planner = subject->planner;
    const Root *root = &subject->gait->root;
    float unit = subject->gait->unit, speed = real_speed(subject->body, unit);
    amble_point body = amb_report_state(subject, 0).position;
    Way ahead = ahead_of(root);
    Presence presence = {
        .floor = body.y,
        .velocity = way_of(ahead, root->speed.goal * speed, root->strafe.goal * speed),
        .radius = amb_personal_radius(subject->body, unit),
        .height = subject->body->extent.y * unit,
        .yields = may_dodge(planner) && is_going(planner),
        .has_goal = amb_is_homing(pilot),
        .arrived = amb_is_home(pilot),
        .goal = pilot ? pilot->goal : (Flat){0, 0},
        .ahead = ahead,
        .wish = way_of(ahead, clamp(planner->command.speed, -FASTEST * speed, FASTEST * speed),
                       clamp(planner->command.strafe, -FASTEST * speed, FASTEST * speed)),
        .unit = unit,
        .second = real_second(subject->body, unit),
        .dodge = planner->dodge,
        .may_dodge = may_dodge(planner),
        .blocked = planner->blocked,
        .seed = planner->seed};
    presence.is_held_up =
        pilot && (float)(tick - pilot->stalled_at) > PATIENCE * presence.second * AMBLE_TICK_RATE;
    Way coast = way_of(ahead, coast_of(&root->speed) * unit, coast_of(&root->strafe) * unit);
    presence.place = (Flat){body.x + (double)coast.x, body.z + (double)coast.z};
    float travel = greater(way_length(presence.wish), way_length(presence.velocity)) * FORESIGHT *
                   presence.second;
    presence.reach =
        presence.radius + BERTH * unit + lesser(travel / 2, (float)LONGEST_REACH * presence.radius);
    amb_cells_locate(&presence);
    return presence;
}

/* ---- Choosing a way -------------------------------------------------------------------------- */

/* From 0 if it would meet nobody within its foresight, up to 1 if it would at once. */
static float danger_of(const Outlook *outlook, Way velocity) {
    const Presence *self = outlook->self;
    float horizon = FORESIGHT * outlook->second, soonest = horizon;
    for (int i = 0; i < outlook->neighbours->count; i++) {
        const Presence *other = outlook->neighbours->others[i];
        Way offset = outlook->neighbours->offsets[i],
            closing = way_plus(velocity, other->velocity, -1);
        float toward = way_dot(offset, closing);
        if (toward <= 0 || (other->yields && self->radius > RIGHT_OF_WAY * other->radius))
            continue;
        /* One that is within its berth already may stay there, so that it can slip past. */
        float gap = outlook->neighbours->gaps[i];
        float touch = self->radius + other->radius + lesser(BERTH * outlook->unit, gap / 2);
        float outside = at_least(way_dot(offset, offset) - square(touch), 0);
        float depth = square(toward) - way_dot(closing, closing) * outside;
        float nerve = way_dot(other->velocity, other->velocity) > 0 ? 1 : WEAVING;
        if (depth > 0)
            soonest = lesser(soonest, nerve * outside / (toward + square_root(depth)));
    }
    return 1 - soonest / horizon;
}

/* Within what its legs can do without turning. */
static Way within_reach(const Outlook *outlook, Way velocity) {
    Way left = way_left(outlook->ahead);
    float sidestep = SIDESTEP * outlook->speed;
    float forward = way_dot(outlook->wish, outlook->ahead), aside = way_dot(outlook->wish, left);
    return way_of(
        outlook->ahead,
        clamp(way_dot(velocity, outlook->ahead), lesser(forward, -sidestep),
              greater(forward, sidestep)),
        clamp(way_dot(velocity, left), lesser(aside, -sidestep), greater(aside, sidestep)));
}

/* Headway that it gives up costs in full, and going aside much less. */
static float cost_of_straying(const Outlook *outlook, Way velocity, Way along, float top) {
    Way stray = way_times(way_plus(velocity, outlook->wish, -1), 1 / top);
    float aside = way_dot(stray, way_left(along));
    float change = way_length(way_plus(velocity, outlook->self->velocity, -1)) / top;
    return absolute(way_dot(stray, along)) + ASIDE * square(aside) +
           KEEP_RIGHT * at_least(aside, 0) + HABIT * change;
}

static bool is_dead_end(const Presence *self, Way velocity) {
    if (!self->blocked || !self->dodge.is_on)
        return false;
    Way last = way_of(self->ahead, self->dodge.speed, self->dodge.strafe);
    return way_dot(velocity, last) > SAME_WAY * way_length(velocity) * way_length(last);
}

static Way choose_way(const Outlook *outlook) {
    /* To the left and ahead of its wish. */
    static const Way FAN[] = {{0, 1},         {-0.17f, 0.98f}, {0.17f, 0.98f}, {-0.37f, 0.93f},
                              {0.37f, 0.93f}, {-0.64f, 0.77f}, {0.64f, 0.77f}, {-0.91f, 0.42f},
                              {0.91f, 0.42f}, {-1, 0},         {1, 0},         {-0.77f, -0.64f},
                              {0.77f, -0.64f}};
    static const float PACES[] = {1, 0.6f, 0.3f};
    float wished = way_length(outlook->wish), top = greater(wished, SLOWEST_FAN * outlook->speed);
    if (wished == 0 || danger_of(outlook, outlook->wish) == 0)
        return outlook->wish;
    Way along = way_times(outlook->wish, 1 / wished), best = {0, 0};
    float least = IMPATIENCE + HABIT * way_length(outlook->self->velocity) / top +
                  FEAR * danger_of(outlook, best);
    for (size_t pace = 0; pace < sizeof PACES / sizeof *PACES; pace++) {
        for (const Way *ray = FAN; ray < FAN + sizeof FAN / sizeof *FAN; ray++) {
            Way tried =
                within_reach(outlook, way_times(way_of(along, ray->z, ray->x), top * PACES[pace]));
            float cost = cost_of_straying(outlook, tried, along, top);
            cost += is_dead_end(outlook->self, tried) ? DEAD_END : 0;
            cost += cost < least ? FEAR * danger_of(outlook, tried) : 0;
            best = cost < least ? tried : best;
            least = lesser(least, cost);
        }
    }
    return best;
}

/* ---- Keeping its distance -------------------------------------------------------------------- */

/* A line that its velocity must not cross. */
typedef struct {
    Way toward;
    float most;
} Fence;

static Fence fence_for(const Outlook *outlook, int index, uint32_t seed) {
    const Presence *self = outlook->self, *other = outlook->neighbours->others[index];
    float apart = way_length(outlook->neighbours->offsets[index]),
          gap = outlook->neighbours->gaps[index];
    Turn any = turn_of(PI * random_at(seed, 0));
    Way toward = apart > 0 ? way_times(outlook->neighbours->offsets[index], 1 / apart)
                           : (Way){any.sin, any.cos};
    float time = greater(CLOSING_TIME * outlook->second, 2.0f * DODGE_TICKS / AMBLE_TICK_RATE);
    float leaving = at_least(way_dot(other->velocity, toward), 0);
    float share = other->yields && self->yields ? 0.5f : 1;
    /* One that stands holds its ground until it is touched. */
    if (!self->yields)
        gap += gap > -ELBOW_ROOM * outlook->unit ? greater(-gap, 0) : 0;
    return (Fence){toward, TRUST * leaving + share * gap / time};
}

static Way keep_distance(const Outlook *outlook, Way velocity, uint32_t seed) {
    Fence fences[MOST_NEIGHBOURS] = {0};
    int count = outlook->neighbours->count;
    for (int i = 0; i < count; i++)
        fences[i] = fence_for(outlook, i, seed);
    bool crossed = true;
    for (int pass = 0; pass < PASSES && crossed; pass++) {
        crossed = false;
        for (int i = count - 1; i >= 0; i--) {
            float excess = way_dot(velocity, fences[i].toward) - fences[i].most;
            velocity = excess > 0 ? way_plus(velocity, fences[i].toward, -excess) : velocity;
            crossed |= excess > 0;
        }
        velocity = crossed ? within_reach(outlook, velocity) : velocity;
    }
    /* Wedged between several, it slows until it closes on none. */
    for (int i = 0; i < count && crossed; i++) {
        float closing = way_dot(velocity, fences[i].toward);
        float most = greater(fences[i].most, CREEP * outlook->speed);
        velocity = closing > most ? way_times(velocity, most / closing) : velocity;
    }
    return velocity;
}

/* ---- Orders ---------------------------------------------------------------------------------- */

static bool is_within(Flat a, Flat b, float distance) {
    return flat_distance(a, b) < (double)distance;
}

/* Whether it has come up against someone who stands on its goal, or who stopped for that reason, or
 * is as near to it as a crush allows. */
static bool is_goal_taken(const Outlook *outlook) {
    const Presence *self = outlook->self;
    for (int i = 0; i < outlook->neighbours->count; i++) {
        const Presence *other = outlook->neighbours->others[i];
        if (outlook->neighbours->gaps[i] > self->radius)
            break;
        float touch = self->radius + other->radius;
        bool is_rival = is_within(other->goal, self->goal, touch / 2);
        if ((!other->yields && is_within(other->place, self->goal, touch)) ||
            ((is_rival || self->is_held_up) && other->arrived) ||
            (is_rival && other->has_goal && is_within(self->place, self->goal, touch)))
            return true;
    }
    return false;
}

static bool is_notable_change(const Outlook *outlook, Way velocity) {
    const Neighbours *neighbours = outlook->neighbours;
    Way now = outlook->self->velocity;
    bool is_near = neighbours->count > 0 && neighbours->gaps[0] < BERTH * outlook->unit;
    float least = way_dot(now, now) == 0 ? 0 : is_near ? URGENT : NOTABLE;
    return way_length(way_plus(velocity, now, -1)) > least * outlook->speed;
}

Choice amb_choose_dodge(const Presence *self, const Neighbours *neighbours) {
    Outlook outlook = {.self = self,
                       .neighbours = neighbours,
                       .ahead = self->ahead,
                       .wish = self->wish,
                       .unit = self->unit,
                       .speed = self->unit / self->second,
                       .second = self->second};
    if (self->has_goal && is_goal_taken(&outlook))
        return (Choice){.is_urgent = true, .gives_up_goal = true};
    Way velocity = self->wish;
    if (self->may_dodge && self->yields)
        velocity = choose_way(&outlook);
    if (self->may_dodge)
        velocity = keep_distance(&outlook, velocity, self->seed);
    bool dodges = velocity.x != self->wish.x || velocity.z != self->wish.z;
    if (dodges && way_length(velocity) < CREEP * outlook.speed)
        velocity = (Way){0, 0};
    return (Choice){
        {dodges, way_dot(velocity, self->ahead), way_dot(velocity, way_left(self->ahead))},
        .is_urgent = is_notable_change(&outlook, velocity)};
}

void amb_take_dodge(const Choice *choice, Planner *planner, Pilot *pilot, int64_t tick) {
    if (choice->gives_up_goal)
        amb_stop_short(pilot, planner);
    planner->dodge = choice->dodge;
    if (choice->is_urgent)
        amb_request_plan(planner, tick + 1);
}
