#include "contacts.h"

enum {
    CONTACT_SIDE = 256
};
static const float CONTACT_WIDTH = 1.2f;                   /* distances to the focus */
static const float FOOT_SHADE = 0.85f, BODY_SHADE = 0.35f; /* shares of the sky that they hide */
static const float FOOT_BLUR = 0.07f, FOOT_FADE = 0.03f;   /* walker heights */

/* How much of the sky is hidden from the ground, seen from above. */
typedef struct Contacts {
    uint8_t texels[CONTACT_SIDE][CONTACT_SIDE];
    vec2s corner;
    float texel;
} Contacts;

/* A rectangle on the ground, whose shade fades out over `blur` metres. */
typedef struct Patch {
    vec3s center, forward;
    float half_width, half_length, blur, shade;
} Patch;

/* The outermost texels stay clear, since the map clamps to them. */
static int contact_texel(const Contacts *contacts, float place, int axis) {
    return (int)glm_clamp((place - contacts->corner.raw[axis]) / contacts->texel, 1,
                          CONTACT_SIDE - 1);
}

static void paint_patch(Contacts *contacts, Patch patch) {
    patch.blur = fmaxf(patch.blur, 1.5f * contacts->texel);
    float reach = hypotf(patch.half_width, patch.half_length) + patch.blur + contacts->texel;
    int left = contact_texel(contacts, patch.center.x - reach, 0);
    int right = contact_texel(contacts, patch.center.x + reach, 0);
    int bottom = contact_texel(contacts, patch.center.z + reach, 1);
    for (int z = contact_texel(contacts, patch.center.z - reach, 1); z < bottom; z++)
        for (int x = left; x < right; x++) {
            float dx = contacts->corner.x + ((float)x + 0.5f) * contacts->texel - patch.center.x;
            float dz = contacts->corner.y + ((float)z + 0.5f) * contacts->texel - patch.center.z;
            float aside = fabsf(dx * patch.forward.z - dz * patch.forward.x) - patch.half_width;
            float ahead = fabsf(dx * patch.forward.x + dz * patch.forward.z) - patch.half_length;
            float out = glms_vec2_norm((vec2s){{glm_max(aside, 0), glm_max(ahead, 0)}});
            float fade = glm_max(1 - out / patch.blur, 0);
            float shade = (float)contacts->texels[z][x] / 255;
            contacts->texels[z][x] = to_byte(shade + (1 - shade) * patch.shade * fade * fade);
        }
}

/* A foot's patch spreads and fades as it lifts. */
static Patch foot_patch(const Figure *figure, const amble_leg *leg, const Land *land) {
    amble_matrix from_body = amble_matrix_inverse(&amble_rig_joint(figure->rig, leg->foot)->rest);
    amble_matrix to_world = amble_matrix_multiply(&figure->joints[leg->foot], &from_body);
    vec3s low = to_glm(leg->sole_low), high = to_glm(leg->sole_high);
    vec3s forward = column(&to_world, 2);
    forward.y = 0;

    Patch patch = {.center = transformed(&to_world, glms_vec3_center(low, high))};
    patch.forward = glms_vec3_normalize(forward);
    patch.half_width = (high.x - low.x) / 2 * glms_vec3_norm(column(&to_world, 0));
    patch.half_length = (high.z - low.z) / 2 * glms_vec3_norm(forward);
    vec3s ankle = along(patch.center, GLMS_YUP, FOOT_BLUR * figure->stance.height);
    float gap = fmaxf(patch.center.y - amb_land_under(land, ankle), 0);
    float lift = gap / (FOOT_FADE * figure->stance.height);
    patch.blur = FOOT_BLUR * figure->stance.height + fminf(gap, FOOT_BLUR * figure->stance.height);
    patch.shade = FOOT_SHADE / (1 + lift * lift);
    return patch;
}

static void paint_figure(Contacts *contacts, const Figure *figure, const Frame *frame) {
    /* Patches fade out toward the map's edge, so that none is cut off there. */
    float half = contacts->texel * CONTACT_SIDE / 2;
    vec2s offset = {{figure->stance.feet.x - contacts->corner.x - half,
                     figure->stance.feet.z - contacts->corner.y - half}};
    float strength = 1 - glm_smoothstep(0.6f * half, 0.9f * half, glms_vec2_norm(offset));
    if (!(strength > 0))
        return;
    paint_patch(contacts, (Patch){.center = column(&figure->joints[0], 3),
                                  .forward = GLMS_ZUP,
                                  .blur = BODY_PATCH * figure->stance.size,
                                  .shade = BODY_SHADE * strength});
    for (int i = 0; i < amble_rig_leg_count(figure->rig); i++) {
        Patch patch = foot_patch(figure, amble_rig_leg(figure->rig, i), &frame->land);
        patch.shade *= strength;
        paint_patch(contacts, patch);
    }
}

void amb_contacts_paint(GLuint texture, const GArray *figures, Frame *frame) {
    bool crowd = amble_player_actor_count(frame->player) > 1;
    vec3s center = crowd ? to_glm(frame->view.focus) : frame->lead.feet;
    float width = 2 * frame->lead.size;
    if (crowd)
        width = steadied(fmaxf(width, CONTACT_WIDTH * frame->focus_distance));

    Contacts *contacts = g_new0(Contacts, 1);
    contacts->texel = width / CONTACT_SIDE;
    contacts->corner = (vec2s){{snapped(center.x - width / 2, contacts->texel),
                                snapped(center.z - width / 2, contacts->texel)}};
    for (guint i = 0; i < figures->len; i++)
        paint_figure(contacts, &g_array_index(figures, Figure, i), frame);
    amb_texture_bind(UNIT_CONTACT, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, CONTACT_SIDE, CONTACT_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 contacts->texels);
    frame->uniforms.to_contact =
        (vec4s){{1 / width, 1 / width, -contacts->corner.x / width, -contacts->corner.y / width}};
    g_free(contacts);
}
