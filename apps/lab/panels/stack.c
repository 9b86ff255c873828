/* The matrix stack down to the picked joint: each factor above, and the running product below. */
#include "panels/panels.h"

typedef struct Card {
    GtkWidget *frame, *title, *factor, *product;
} Card;

typedef struct Drawer {
    GtkWidget *frame, *row;
    GArray *cards; /* as many as were ever needed; the spare ones are hidden */
} Drawer;

static const struct {
    const char *name, *tip;
} FACTORS[] = {
    [FACTOR_VIEW] = {"view", "From the world to the camera's eye"},
    [FACTOR_PLACEMENT] = {"placement", "Where the walker stands, its heading and its size"},
    [FACTOR_ATTACHMENT] = {"attachment", "Where the joint sits on its parent; it never changes"},
    [FACTOR_ROTATION] = {"rotation", "The joint's turn, with any edit, and the root's sway"},
};

/* ---- Cards ----------------------------------------------------------------------------------- */

static void show_matrix(GtkWidget *label, const amble_matrix *matrix, const char *name) {
    static const float LAST_ROW[4] = {0, 0, 0, 1};
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < 4; row++) {
        const float *cells = row < 3 ? matrix->m[row] : LAST_ROW;
        g_string_append_printf(text, "%s%5.2f %5.2f %5.2f %6.2f", row > 0 ? "\n" : "",
                               rounded(cells[0], 2), rounded(cells[1], 2), rounded(cells[2], 2),
                               rounded(cells[3], 2));
    }
    set_text(label, text->str);
    set_accessible_name(label, name);
}

static Card add_card(GtkWidget *row) {
    Card card = {.frame = add_column(row, "card")};
    card.title = add_label(card.frame, "", "card-title");
    g_object_set(card.title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
    card.factor = add_label(card.frame, "", "matrix");
    card.product = add_label(card.frame, "", "matrix");
    gtk_widget_add_css_class(card.product, "product");
    gtk_widget_set_tooltip_text(card.product, "The product so far; its last column is in metres");
    return card;
}

static void show_factor(const Card *card, const amble_rig *rig, const Factor *factor) {
    const amble_joint *joint = amble_rig_joint(rig, factor->joint);
    g_autofree char *name =
        g_strconcat(joint ? joint->name : "", joint ? " " : "", FACTORS[factor->kind].name, NULL);
    g_autofree char *title = g_strconcat(factor->kind == FACTOR_VIEW ? "" : "× ", name, NULL);
    g_autofree char *factor_name = g_strconcat("Matrix ", name, NULL);
    g_autofree char *product_name = g_strconcat("Product after ", name, NULL);
    set_text(card->title, title);
    gtk_widget_set_tooltip_text(card->frame, FACTORS[factor->kind].tip);
    show_matrix(card->factor, &factor->matrix, factor_name);
    show_matrix(card->product, &factor->product, product_name);
}

static void refresh_drawer(Lab *lab, void *data) {
    Drawer *drawer = data;
    gtk_widget_set_visible(drawer->frame, lab->tab == TAB_JOINTS);
    if (lab->tab != TAB_JOINTS)
        return;
    int count;
    amble_view camera = view_camera(lab->view);
    g_autofree Factor *factors =
        hierarchy_factors(lab->session, &camera.world_to_eye, lab_picked(lab), &count);
    while ((int)drawer->cards->len < count) {
        Card card = add_card(drawer->row);
        g_array_append_val(drawer->cards, card);
    }
    for (int i = 0; i < (int)drawer->cards->len; i++) {
        const Card *card = &g_array_index(drawer->cards, Card, i);
        gtk_widget_set_visible(card->frame, i < count);
        set_style(card->frame, "uppermost", i == count - 1);
        if (i < count)
            show_factor(card, lab->rig, &factors[i]);
    }
}

static gboolean scroll_to_end(void *scroll) {
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll));
    return G_SOURCE_REMOVE;
}

/* The top of the stack comes into sight, once the layout that changed the row's length is over. */
static void on_length_changed(GtkAdjustment *scroll) {
    g_idle_add_full(G_PRIORITY_DEFAULT, scroll_to_end, g_object_ref(scroll), g_object_unref);
}

/* ---- Stepping through the pushes and pops ---------------------------------------------------- */

static bool can_step(const Lab *lab, int direction) {
    int move = lab->stack_move + direction;
    return move >= -1 && move < lab->traversal.count;
}

static void step(Lab *lab, int direction, G_GNUC_UNUSED double pressed) {
    if (can_step(lab, direction))
        lab_pick_move(lab, lab->stack_move + direction);
}

static void describe_move(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    if (lab->stack_move < 0) {
        g_string_append(text, "Nothing pushed yet");
        return;
    }
    const StackMove *move = &lab->traversal.moves[lab->stack_move];
    g_string_printf(text, "%s %s · depth %d · %d of %d", move->push ? "push" : "pop",
                    amble_rig_joint(lab->rig, move->joint)->name, move->depth, lab->stack_move + 1,
                    lab->traversal.count);
}

static void describe_place(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    if (lab_picked(lab) < 0)
        return;
    const amble_matrix *matrix = &session_matrices(lab->session)[lab_picked(lab)];
    amble_point at = session_point_of(lab->session, matrix_place(matrix));
    g_string_printf(text, "at x %.3f m  y %.3f m  z %.3f m", rounded(at.x, 3), rounded(at.y, 3),
                    rounded(at.z, 3));
}

static void add_stepper(Lab *lab, GtkWidget *frame) {
    GtkWidget *row = add_row(frame, "stepper");
    add_label(row, "MATRIX STACK", "section-title");
    add_button(lab, row,
               &(Control){"Previous push or pop", "", "Go back by one push or pop",
                          "go-previous-symbolic", .which = -1, .set = step, .enabled = can_step});
    add_button(lab, row,
               &(Control){"Next push or pop", "", "Go on as a drawing of the whole body would",
                          "go-next-symbolic", .which = 1, .set = step, .enabled = can_step});
    add_readout(lab, row,
                &(Control){"Stack step", "",
                           "A push saves the product so far, and a pop restores it",
                           .describe = describe_move});
    GtkWidget *place = add_readout(lab, row,
                                   &(Control){"Joint position", "", "The picked joint in the world",
                                              .style = "note", .describe = describe_place});
    gtk_label_set_xalign(GTK_LABEL(place), 1);
}

static void free_drawer(void *data) {
    Drawer *drawer = data;
    g_array_unref(drawer->cards);
    g_free(drawer);
}

void stack_panel(Lab *lab, GtkWidget *box) {
    Drawer *drawer = g_new(Drawer, 1);
    *drawer = (Drawer){.frame = add_column(box, "drawer"),
                       .row = add_row(NULL, "cards"),
                       .cards = g_array_new(FALSE, FALSE, sizeof(Card))};
    g_object_set_data_full(G_OBJECT(drawer->frame), "drawer", drawer, free_drawer);
    add_stepper(lab, drawer->frame);

    GtkWidget *body = add_row(drawer->frame, NULL), *legend = add_column(body, "legend");
    gtk_box_set_homogeneous(GTK_BOX(legend), TRUE);
    add_label(legend, "Factor", "note");
    add_label(legend, "Running\nproduct", "note");
    GtkScrolledWindow *scroller =
        GTK_SCROLLED_WINDOW(add_scroller(body, GTK_ORIENTATION_HORIZONTAL, drawer->row));
    /* Always, so that the view keeps its height however deep the joint lies. */
    gtk_scrolled_window_set_policy(scroller, GTK_POLICY_ALWAYS, GTK_POLICY_NEVER);
    g_signal_connect(gtk_scrolled_window_get_hadjustment(scroller), "notify::upper",
                     G_CALLBACK(on_length_changed), NULL);
    lab_watch(lab, refresh_drawer, drawer);
}
