/* The 3D view, which draws only when asked, and the clock that asks while the simulation runs. */
#include "controls.h"

#include "draft.h"
#include "model/detail.h"
#include "model/marks.h"

#include <epoxy/gl.h>

/* A frame slower than this is not made up for, or the next would be slower still. */
static const double LONGEST_FRAME = 0.25;
static const double SHORTEST_FRAME = 1.0 / 120;
static const double REFRESH_SECONDS = 0.1; /* between updates of the panels while running */
static const double FRAME_SMOOTHING = 0.1;
static const guint SETTLE_MS = 400; /* of quiet before a draft is drawn again in full */

struct View {
    Lab *lab;
    GtkGLArea *area;
    amble_renderer *renderer;
    Draft draft;
    Marks marks;
    amble_camera camera; /* of the frame being drawn */
    bool on_software;    /* OpenGL runs on the processor, so what moves is drawn in draft */
    bool settled;        /* the next frame is a full one */
    guint clock, settle;
    double last_advance, last_refresh; /* in real seconds; last_advance is 0 while halted */
    double frame_seconds;
    ViewCosts costs;
};

static double real_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static bool context_is_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

bool view_check_display(GError **error) {
    g_autoptr(GdkGLContext) context =
        gdk_display_create_gl_context(gdk_display_get_default(), error);
    if (!context || !gdk_gl_context_realize(context, error))
        return false;
    gdk_gl_context_make_current(context);
    /* With no GPU, GTK draws its own widgets faster with Cairo than through OpenGL. */
    if (context_is_software())
        g_setenv("GSK_RENDERER", "cairo", FALSE);
    gdk_gl_context_clear_current();
    return true;
}

/* ---- The clock ------------------------------------------------------------------------------- */

static gboolean advance(void *data) {
    View *view = data;
    Session *session = view->lab->session;
    double now = real_seconds(), elapsed = now - view->last_advance;
    view->clock = 0;
    if (!session->running || view->last_advance == 0)
        return G_SOURCE_REMOVE;
    view->last_advance = now;
    view->frame_seconds += (elapsed - view->frame_seconds) * FRAME_SMOOTHING;
    double from = session_time(session);
    session_advance(session, MIN(elapsed, LONGEST_FRAME));
    double ticks = (session_time(session) - from) * AMBLE_TICK_RATE;
    if (ticks > 0)
        view->costs.step = (real_seconds() - now) / MAX(ticks, 1);
    if (now - view->last_refresh >= REFRESH_SECONDS || !session->running) {
        view->last_refresh = now;
        detail_grade(session->player, view_camera(view).eye);
        lab_refresh(view->lab);
    }
    view_request_frame(view);
    return G_SOURCE_REMOVE;
}

/* At low priority, and only once the last frame is drawn: on a slow renderer, GTK's own frame clock
 * would leave no time for input or assistive tools. */
static void wind_clock(View *view) {
    if (view->clock || view->last_advance == 0)
        return;
    double wait = SHORTEST_FRAME - (real_seconds() - view->last_advance);
    view->clock =
        g_timeout_add_full(G_PRIORITY_LOW, (guint)MAX(wait * 1000, 0), advance, view, NULL);
}

static gboolean settle(void *data) {
    View *view = data;
    view->settle = 0;
    view->settled = true;
    lab_refresh(view->lab); /* for the readouts that describe the last frame */
    gtk_gl_area_queue_render(view->area);
    return G_SOURCE_REMOVE;
}

void view_request_frame(View *view) {
    if (!view->lab->session->running)
        view->last_advance = 0;
    else if (view->last_advance == 0)
        view->last_advance = real_seconds();
    g_clear_handle_id(&view->settle, g_source_remove);
    view->settled = false;
    gtk_gl_area_queue_render(view->area);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static amble_frame_def frame_of(View *view) {
    const Lab *lab = view->lab;
    amble_frame_def frame = lab->look;
    view->camera = session_camera(lab->session);
    frame.camera = &view->camera;
    frame.light = lab->session->scene->light;
    frame.highlight = lab_picked(lab);
    frame.color_legs = lab->colors_legs && lab->tab == TAB_RIG;
    frame.extra = marks_draw(&view->marks, lab->session, &lab->handles, view_camera(view).eye);
    return frame;
}

static int in_pixels(const View *view, GtkOrientation orientation) {
    GtkWidget *widget = GTK_WIDGET(view->area);
    return MAX(gtk_widget_get_size(widget, orientation), 1) * gtk_widget_get_scale_factor(widget);
}

/* Shown in place of the picture. */
static void give_up(View *view, const char *reason) {
    g_autoptr(GError) error = g_error_new(
        GDK_GL_ERROR, GDK_GL_ERROR_NOT_AVAILABLE,
        "OpenGL cannot draw here: %s\n`amble render` makes pictures with no window.", reason);
    g_printerr("amble-lab: %s\n", error->message);
    gtk_gl_area_set_error(view->area, error);
}

static gboolean on_render(View *view) {
    if (!view->lab->session->running)
        detail_restore(view->lab->session->player);
    double start = real_seconds();
    amble_frame_def frame = frame_of(view);
    amble_error error;
    frame.draft = view->on_software && !view->settled;
    int width = in_pixels(view, GTK_ORIENTATION_HORIZONTAL);
    int height = in_pixels(view, GTK_ORIENTATION_VERTICAL);
    if (frame.draft ? !draft_draw(&view->draft, view->renderer, &frame, width, height, &error)
                    : !amble_renderer_draw(view->renderer, &frame, width, height, &error))
        give_up(view, error.message);
    if (view->lab->tab == TAB_MODES) /* the wait is only worth it while the time is on show */
        glFinish();
    view->costs.draw = real_seconds() - start;
    view->costs.draw_calls = amble_renderer_stats(view->renderer)->draw_calls;
    if (!view->settled && !view->settle && !view->lab->session->running)
        view->settle = g_timeout_add_full(G_PRIORITY_LOW, SETTLE_MS, settle, view, NULL);
    view->settled = false;
    wind_clock(view);
    return TRUE;
}

/* GTK asks for OpenGL 3.2, and some drivers give no more than is asked for. */
static void ask_for_version(GtkGLArea *area) {
    g_autoptr(GdkGLContext) probe = gdk_display_create_gl_context(gdk_display_get_default(), NULL);
    if (probe && gdk_gl_context_realize(probe, NULL) && !gdk_gl_context_get_use_es(probe))
        gtk_gl_area_set_required_version(area, 3, 3);
}

static void on_realize(View *view) {
    amble_error error;
    gtk_gl_area_make_current(view->area);
    if (gtk_gl_area_get_error(view->area)) {
        give_up(view, gtk_gl_area_get_error(view->area)->message);
        return;
    }
    view->on_software = context_is_software();
    view->renderer = amble_renderer_create(&error);
    if (!view->renderer ||
        !amble_renderer_set_player(view->renderer, view->lab->session->player, &error))
        give_up(view, error.message);
}

static void on_unrealize(View *view) {
    gtk_gl_area_make_current(view->area);
    if (view->renderer)
        draft_clear(&view->draft);
    g_clear_pointer(&view->renderer, amble_renderer_destroy);
}

bool view_adopt_player(View *view, amble_player *player, amble_error *error) {
    if (!view->renderer)
        return true;
    gtk_gl_area_make_current(view->area);
    if (amble_renderer_set_player(view->renderer, player, error))
        return true;
    amble_renderer_set_player(view->renderer, view->lab->session->player, NULL);
    return false;
}

amble_image *view_capture(View *view, amble_error *error) {
    amble_frame_def frame = frame_of(view);
    amble_image *image = amble_image_create(in_pixels(view, GTK_ORIENTATION_HORIZONTAL),
                                            in_pixels(view, GTK_ORIENTATION_VERTICAL), error);
    gtk_gl_area_make_current(view->area);
    if (image && !amble_renderer_capture(view->renderer, &frame, image, error))
        g_clear_pointer(&image, amble_image_destroy);
    return image;
}

amble_view view_camera(const View *view) {
    const Session *session = view->lab->session;
    float aspect = (float)in_pixels(view, GTK_ORIENTATION_HORIZONTAL) /
                   (float)in_pixels(view, GTK_ORIENTATION_VERTICAL);
    amble_camera camera = session_camera(session);
    return amble_camera_view(&camera, session->player, aspect);
}

double view_frame_seconds(const View *view) {
    return view->frame_seconds;
}

ViewCosts view_costs(const View *view) {
    return view->costs;
}

const amble_draw_stats *view_draw_stats(const View *view) {
    return view->renderer ? amble_renderer_stats(view->renderer) : NULL;
}

void view_take_focus(View *view) {
    gtk_widget_grab_focus(GTK_WIDGET(view->area));
}

GtkWidget *view_create(Lab *lab) {
    GtkWidget *area =
        g_object_new(GTK_TYPE_GL_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, "auto-render",
                     FALSE, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL);
    View *view = lab->view = g_new0(View, 1);
    view->lab = lab;
    view->area = GTK_GL_AREA(area);
    ask_for_version(view->area);
    marks_init(&view->marks);
    set_accessible_name(area, "3D view");
    g_signal_connect_swapped(area, "realize", G_CALLBACK(on_realize), view);
    g_signal_connect_swapped(area, "unrealize", G_CALLBACK(on_unrealize), view);
    g_signal_connect_swapped(area, "render", G_CALLBACK(on_render), view);
    pointer_attach(lab, area);
    return area;
}

void view_destroy(View *view) {
    g_clear_handle_id(&view->clock, g_source_remove);
    g_clear_handle_id(&view->settle, g_source_remove);
    marks_clear(&view->marks);
    g_free(view);
}
