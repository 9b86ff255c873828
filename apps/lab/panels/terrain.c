/* The ground: hills, stairs, a ramp, the obstacle course, or a file. */
#include "panels/panels.h"

/* New seeds stay short enough to note down and type again. */
enum {
    LARGEST_NEW_SEED = 99999
};

static const amble_scene_terrain *terrain_of(const Lab *lab) {
    return lab->session->scene->terrain;
}

static const char *kind_name(int kind) {
    return amble_terrain_name((amble_terrain_kind)kind);
}

static double is_kind(const Lab *lab, int kind) {
    return !terrain_of(lab)->file && terrain_of(lab)->kind == (amble_terrain_kind)kind;
}

static void make_new_ground(Lab *lab, G_GNUC_UNUSED const char *argument) {
    NewGround ground = lab->new_ground;
    if (ground.kind == AMBLE_TERRAIN_HILLS)
        session_set_hills(lab->session, ground.seed, ground.passes);
    else
        session_set_ground(lab->session, ground.kind);
}

/* From hills to other hills, the path stays. */
static void ask_for(Lab *lab, NewGround ground) {
    bool keeps_path = is_kind(lab, ground.kind) != 0;
    lab->new_ground = ground;
    question_ask(lab, keeps_path ? LOSS_NONE : session_loss_on_new_ground(lab->session),
                 make_new_ground, NULL);
}

static void set_kind(Lab *lab, int kind, G_GNUC_UNUSED double pressed) {
    const amble_scene_terrain *terrain = terrain_of(lab);
    if (is_kind(lab, kind) == 0)
        ask_for(lab, (NewGround){(amble_terrain_kind)kind, terrain->seed, terrain->passes});
}

static double get_passes(const Lab *lab, G_GNUC_UNUSED int which) {
    return terrain_of(lab)->passes;
}

static void set_passes(Lab *lab, G_GNUC_UNUSED int which, double passes) {
    ask_for(lab, (NewGround){AMBLE_TERRAIN_HILLS, terrain_of(lab)->seed, (int)passes});
}

static bool next_seed(Lab *lab, guint64 *seed) {
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(lab->seed_entry)));
    if (!*typed) {
        do
            *seed = (guint64)g_random_int_range(1, LARGEST_NEW_SEED + 1);
        while (*seed == terrain_of(lab)->seed);
        return true;
    }
    if (g_ascii_string_to_unsigned(typed, 10, 0, G_MAXUINT32, seed, NULL))
        return true;
    g_autofree char *message =
        g_strdup_printf("Seed: “%s” is not a whole number from 0 to %u", typed, G_MAXUINT32);
    notices_complain(lab, message);
    return false;
}

static void regenerate(Lab *lab) {
    guint64 seed;
    if (!next_seed(lab, &seed))
        return;
    notices_dismiss(lab);
    /* Or the next W would be typed into the seed. */
    if (GTK_IS_EDITABLE(gtk_window_get_focus(lab->window)))
        view_take_focus(lab->view);
    ask_for(lab, (NewGround){AMBLE_TERRAIN_HILLS, (uint32_t)seed, terrain_of(lab)->passes});
}

static void on_seed_entered(Lab *lab) {
    regenerate(lab);
    lab_changed(lab);
}

static void add_seed(Lab *lab, GtkWidget *section) {
    GtkWidget *row = add_row(section, "field"), *entry = gtk_entry_new();
    gtk_widget_set_hexpand(add_label(row, "Seed", NULL), TRUE);
    g_object_set(entry, "placeholder-text", "New each time", "width-chars", 14, "max-width-chars",
                 14, "input-purpose", GTK_INPUT_PURPOSE_DIGITS, "tooltip-text",
                 "The same seed always grows the same hills. Leave it empty for a new one.", NULL);
    set_accessible_name(entry, "Terrain seed");
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_seed_entered), lab);
    gtk_box_append(GTK_BOX(row), entry);
    lab->seed_entry = GTK_EDITABLE(entry);
}

static void describe_ground(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    const amble_ground *ground = amble_player_terrain(lab->session->player);
    const amble_grid *grid = amble_ground_grid(ground);
    const amble_mesh_ground *level = amble_ground_mesh(ground);
    if (terrain_of(lab)->file) {
        g_autofree char *name = g_filename_display_basename(terrain_of(lab)->file);
        g_string_append(text, name);
    } else if (terrain_of(lab)->kind == AMBLE_TERRAIN_HILLS) {
        g_string_printf(text, "Seed %u", terrain_of(lab)->seed);
    } else {
        g_string_append(text, amble_terrain_name(terrain_of(lab)->kind));
        capitalise(text->str);
    }
    amble_point size =
        grid ? (amble_point){(grid->columns - 1) * grid->cell_x, grid->highest - grid->lowest,
                             (grid->rows - 1) * grid->cell_z}
             : (amble_point){level->high.x - level->low.x, level->high.y - level->low.y,
                             level->high.z - level->low.z};
    g_string_append_printf(text, " · %.0f × %.0f m · %.1f m high", size.x, size.z, size.y);
}

void terrain_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *section = add_section(box, "Terrain");
    const char *tip = "Start again on this ground. The course has obstacles and a moving platform.";
    add_choices(lab, section, &(Control){"ground", .tip = tip, .get = is_kind, .set = set_kind},
                kind_name, ALL_IN_A_ROW);
    add_slider(lab, section,
               &(Control){"Passes", .tip = "How long the hills grow; 0 is level ground",
                          .get = get_passes, .set = set_passes, .range = {0, AMBLE_MAX_PASSES},
                          .unit = " passes"});
    add_seed(lab, section);
    GtkWidget *row = add_row(section, "buttons");
    GtkWidget *button = add_button(lab, row,
                                   &(Control){"Regenerate terrain", NULL,
                                              "Grow new hills, and stand the walker on them",
                                              "view-refresh-symbolic", .press = regenerate});
    gtk_widget_set_hexpand(button, TRUE);
    add_button(lab, row,
               &(Control){"Open terrain", "File…",
                          "Open an elevation file or a level, or drop one on the window",
                          .press = files_choose_terrain});
    add_readout(lab, section,
                &(Control){"Ground", "", "The present ground, and the range of its heights",
                           .style = "note", .describe = describe_ground});
}
