#include "lab.h"

typedef struct Watcher {
    Refresh refresh;
    void *data;
} Watcher;

void lab_watch(Lab *lab, Refresh refresh, void *data) {
    Watcher watcher = {refresh, data};
    g_array_append_val(lab->watchers, watcher);
}

int lab_picked(const Lab *lab) {
    return lab->stack_move < 0 ? -1 : lab->traversal.moves[lab->stack_move].top;
}

/* A joint and a point are never both picked, so Delete has one meaning. */
void lab_pick_move(Lab *lab, int move) {
    lab->stack_move = move;
    lab->handles.picked = -1;
}

void lab_pick(Lab *lab, int joint) {
    lab_pick_move(lab, traversal_find_push(&lab->traversal, joint));
}

void lab_pick_point(Lab *lab, int point) {
    lab->stack_move = -1;
    lab->handles.picked = point;
}

void lab_pick_aloud(Lab *lab, int joint) {
    lab_pick(lab, joint);
    if (lab->tab != TAB_JOINTS)
        notices_tell(lab, "Picked %s. The left and right arrows turn it; Esc picks none.",
                     amble_rig_joint(lab->rig, joint)->name);
}

void lab_refresh(Lab *lab) {
    lab->refreshing = true;
    for (guint i = 0; i < lab->watchers->len; i++) {
        Watcher watcher = g_array_index(lab->watchers, Watcher, i);
        watcher.refresh(lab, watcher.data);
    }
    lab->refreshing = false;
}

void lab_changed(Lab *lab) {
    lab_refresh(lab);
    view_request_frame(lab->view);
}

/* The picked joint carries over by name, so that new terrain or a reset does not lose it. */
static bool adopt_player(void *context, amble_player *player, amble_error *error) {
    Lab *lab = context;
    if (lab->view && !view_adopt_player(lab->view, player, error))
        return false;
    const amble_joint *picked = lab->rig ? amble_rig_joint(lab->rig, lab_picked(lab)) : NULL;
    lab->rig = amble_player_actor(player, 0)->model->rig;
    lab->edition++;
    traversal_plan(&lab->traversal, lab->rig);
    int joint = picked ? amble_rig_find_joint(lab->rig, picked->name) : -1;
    lab->stack_move = traversal_find_push(&lab->traversal, joint);
    return true;
}

static void complain(void *context, const char *message) {
    Lab *lab = context;
    if (lab->notices)
        notices_complain(lab, message);
    else
        g_printerr("amble-lab: %s\n", message);
}

static void close_lab(Lab *lab, G_GNUC_UNUSED const char *argument) {
    lab->closing = true;
}

static void close_scene(Lab *lab, G_GNUC_UNUSED const char *argument) {
    question_ask(lab, session_loss_on_closing(lab->session), close_lab, NULL);
}

void lab_exit(Lab *lab) {
    question_ask(lab, lab->job ? LOSS_EXPORT : LOSS_NONE, close_scene, NULL);
}

Lab *lab_create(void) {
    Lab *lab = g_new0(Lab, 1);
    lab->look = amble_frame_defaults();
    lab->stack_move = lab->handles.picked = -1;
    lab->colors_legs = true;
    lab->baking = BAKING_PLAIN;
    lab->session = session_create((SessionHooks){adopt_player, complain, lab});
    if (!lab->session) {
        g_free(lab);
        return NULL;
    }
    lab->watchers = g_array_new(FALSE, FALSE, sizeof(Watcher));
    window_build(lab);
    return lab;
}

void lab_destroy(Lab *lab) {
    if (lab->job) {
        export_cancel(lab->job);
        export_finish(lab->job, NULL);
    }
    lab->refreshing = true; /* widgets on their way out still send signals */
    gtk_window_destroy(lab->window);
    watch_destroy(lab->body_watch);
    watch_destroy(lab->mending);
    view_destroy(lab->view);
    notices_destroy(lab->notices);
    question_destroy(lab->question);
    g_array_unref(lab->watchers);
    session_destroy(lab->session);
    g_free(lab);
}
