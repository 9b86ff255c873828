/* A body, described for a person. */
#include "inspect_rig.h"
#include "terminal.h"
#include "words.h"

#include <math.h>

enum {
    LINE_COLUMNS = 100,
    LABEL_COLUMNS = 10,
    LEAST_NAME_COLUMNS = 32,
    DEEPEST_INDENT = 40,
};

static const float ALONG_AXIS = 0.999f; /* the cosine within which a direction is an axis */
static const float MAINLY = 0.38f;      /* the share of a direction that earns a word */

/* Those that it takes in a terminal, where a Chinese or Japanese character takes two. */
static int columns_of(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    int columns = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        columns += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return columns;
}

/* The width for printf, which counts bytes, that pads the text to so many columns. */
static int padded(const char *text, int columns) {
    return (int)strlen(text) + MAX(columns - columns_of(text), 0);
}

/* The label takes the first line's margin, and the text wraps at spaces. */
static void say_wrapped(const char *label, const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) line = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        if (line->len > 0 && LABEL_COLUMNS + line->len + strlen(*word) >= LINE_COLUMNS) {
            say("  %-*s%s", LABEL_COLUMNS - 2, label, line->str);
            g_string_truncate(line, 0);
            label = "";
        }
        g_string_append_printf(line, "%s%s", line->len > 0 ? " " : "", *word);
    }
    say("  %-*s%s", LABEL_COLUMNS - 2, label, line->str);
}

static void say_findings(const amble_rig *rig, int leg, const char *label) {
    const amble_finding *finding;
    for (int i = 0; (finding = amble_rig_finding(rig, i)); i++) {
        if (finding->leg == leg && !finding->is_warning) {
            say_wrapped(label, finding->text);
            label = "";
        }
    }
}

/* ---- The body as a whole --------------------------------------------------------------------- */

static char *axis_words(amble_vec3 v) {
    const float parts[] = {v.x, v.y, v.z};
    for (int i = 0; i < 3; i++)
        if (fabsf(parts[i]) > ALONG_AXIS)
            return g_strdup_printf("%c%c", parts[i] > 0 ? '+' : '-', "XYZ"[i]);
    return g_strdup_printf("(%.2f, %.2f, %.2f)", v.x, v.y, v.z);
}

static void describe_source(const RigReport *report) {
    const amble_model *model = report->model;
    const amble_skeleton *skeleton = amble_rig_skeleton(report->rig);
    g_autofree char *up = axis_words(skeleton->up), *forward = axis_words(skeleton->forward);
    int bones = amble_rig_bone_count(report->rig);
    long triangles = 0;
    for (int i = 0; i < model->piece_count; i++)
        triangles += model->meshes[model->pieces[i]->mesh]->size.indices / 3;
    say("%s: a %s of %d %s%s, %ld triangles and %d texture%s", amble_rig_name(report->rig),
        is_robot(report->rig) ? "robot" : "character", bones,
        is_robot(report->rig) ? "link" : "bone", plural(bones), triangles, model->texture_count,
        plural(model->texture_count));
    say("  file    %s", amble_model_file(model));
    say("  axes    up is %s and forward is %s", up, forward);
}

static void describe_walk(const RigReport *report) {
    const amble_rig *rig = report->rig;
    g_autofree char *gaits = list_gaits(rig);
    g_autofree char *limits = limits_words(amble_rig_command_limits(rig, report->height));
    say("  height  %.2f m, on %d legs of %.2f m", report->scale * amble_rig_height(rig),
        amble_rig_leg_count(rig), report->scale * amble_rig_leg_length(rig));
    say("  pace    %.2f m/s; at most %s", amble_rig_pace(rig, report->height), limits);
    say("  gaits   %s", gaits);
    say("  limits  steps up %.2f m and down %.2f m, and stands on slopes to %.0f degrees",
        report->ground.step_up, report->ground.drop, report->ground.slope);
}

/* ---- Legs ------------------------------------------------------------------------------------ */

static void append_knee(GString *text, amble_vec3 knee) {
    static const char *const WORDS[3][2] = {
        {"forward", "backward"}, {"left", "right"}, {"up", "down"}};
    const float parts[] = {knee.z, knee.x, knee.y};
    const char *before = "; knee points ";
    for (int i = 0; i < 3; i++) {
        if (fabsf(parts[i]) > MAINLY * hypotf(hypotf(knee.x, knee.y), knee.z)) {
            g_string_append_printf(text, "%s%s", before, WORDS[i][parts[i] < 0]);
            before = " and ";
        }
    }
}

static void describe_leg(const RigReport *report, int index) {
    const amble_rig *rig = report->rig;
    const amble_leg *leg = amble_rig_leg(rig, index);
    const amble_leg_hint *found = amble_rig_leg_hint(rig, index);
    g_autofree char *label = g_strdup_printf("leg %d", index);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < leg->joint_count; i++)
        g_string_append_printf(text, "%s%s", i ? " > " : "",
                               amble_rig_joint(rig, leg->joints[i])->name);
    if (found)
        append_knee(text, found->knee);
    g_string_append_printf(text, "; sole %.2f m wide, %.2f m long",
                           report->scale * (leg->sole_high.x - leg->sole_low.x),
                           report->scale * (leg->sole_high.z - leg->sole_low.z));
    say_wrapped(label, text->str);
    say_findings(rig, index, "");
}

/* ---- A robot's joints ------------------------------------------------------------------------ */

static bool moves(const amble_joint *joint) {
    return joint->bone >= 0 && has_one_axis(joint);
}

static const char *mechanical_name(const RigReport *report, const amble_joint *joint) {
    const char *name = amble_urdf_joint_name(report->model, joint->bone);
    return name ? name : joint->name;
}

static void describe_mechanism(const RigReport *report, const amble_joint *joint, int columns) {
    int digits = joint->kind == AMBLE_JOINT_SLIDE ? 3 : 1;
    g_autoptr(GString) text = g_string_new(NULL);
    if (isfinite(joint->high.x - joint->low.x))
        g_string_printf(text, "%8.*f to %-8.*f", digits, joint->position + joint->low.x, digits,
                        joint->position + joint->high.x);
    else
        g_string_printf(text, "%-20s", "    turns freely");
    g_string_append_printf(text, " %8.*f", digits, joint->position);
    if (joint->top_speed > 0)
        g_string_append_printf(text, " %10.*f", digits, joint->top_speed);
    if (joint->follows >= 0)
        g_string_append_printf(
            text, "  mimics %s",
            mechanical_name(report, amble_rig_joint(report->rig, joint->follows)));
    const char *name = mechanical_name(report, joint);
    say("  %-*s %-5s %s", padded(name, columns), name, joint_kind_name(joint->kind), text->str);
}

static void describe_mechanisms(const RigReport *report) {
    const amble_joint *joint;
    int columns = 0;
    float mass = 0;
    for (int i = 0; (joint = amble_rig_joint(report->rig, i)); i++) {
        mass += joint->mass;
        if (moves(joint))
            columns = MAX(columns, columns_of(mechanical_name(report, joint)));
    }
    say("  mass    %.2f kg", mass);
    say("Moving joints, in degrees or metres:");
    say("  %-*s %-5s %-20s %8s %10s", columns, "", "", "       limits", "stance", "top speed");
    for (int i = 0; (joint = amble_rig_joint(report->rig, i)); i++)
        if (moves(joint))
            describe_mechanism(report, joint, columns);
}

/* ---- The tree -------------------------------------------------------------------------------- */

typedef struct Branch {
    int depth;
    bool shown;
    int riders; /* joints below it that are not shown, nor counted by one nearer to them */
} Branch;

typedef struct Tree {
    const amble_rig *rig;
    Branch *branches; /* one a joint */
    int columns;
    bool numbered;
} Tree;

static int indent_of(const Branch *branch) {
    return MIN(2 + 2 * branch->depth, DEEPEST_INDENT);
}

static void prune(Tree *tree, bool all) {
    int count = amble_rig_joint_count(tree->rig);
    for (int i = 1; i < count; i++)
        tree->branches[i].depth = tree->branches[amble_rig_joint(tree->rig, i)->parent].depth + 1;
    for (int i = count - 1; i >= 0; i--) {
        const amble_joint *joint = amble_rig_joint(tree->rig, i);
        Branch *branch = &tree->branches[i], *parent = &tree->branches[MAX(joint->parent, 0)];
        branch->shown |= all || i == 0 || joint->role != AMBLE_ROLE_NONE;
        parent->shown |= branch->shown;
        parent->riders += branch->shown ? 0 : branch->riders + 1;
        if (branch->shown)
            tree->columns = MAX(tree->columns, indent_of(branch) + columns_of(joint->name));
    }
}

static void describe_branch(const Tree *tree, int index) {
    const amble_joint *joint = amble_rig_joint(tree->rig, index);
    const Branch *branch = &tree->branches[index];
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%*s%-*s %-5s  %-8s", indent_of(branch), "",
                    padded(joint->name, tree->columns - indent_of(branch)), joint->name,
                    joint_kind_name(joint->kind), amble_role_name(joint->role));
    if (tree->numbered && joint->bone >= 0)
        g_string_append_printf(line, "  bone %-4d", joint->bone);
    else if (tree->numbered)
        g_string_append(line, "  added    ");
    if (branch->riders > 0)
        g_string_append_printf(line, "  carries %d more", branch->riders);
    say("%s", g_strchomp(line->str));
    for (int i = index + 1; i < amble_rig_joint_count(tree->rig); i++)
        if (amble_rig_joint(tree->rig, i)->parent == index && tree->branches[i].shown)
            describe_branch(tree, i);
}

/* By number, since a rig file may need that to name one. */
static void describe_bones(const amble_rig *rig) {
    say("Bones, with their parents and the joints that they ride on:");
    const amble_bone *bone;
    for (int i = 0; (bone = amble_rig_bone(rig, i)); i++) {
        const amble_joint *joint = amble_rig_joint(rig, bone->joint);
        say("  %4d  %-*s %4d  %s", i, padded(bone->name, LEAST_NAME_COLUMNS), bone->name,
            bone->parent, joint ? joint->name : "-");
    }
}

void describe_rig(const RigReport *report, bool all) {
    const amble_rig *rig = report->rig;
    bool imported = amble_model_file(report->model) != NULL;
    if (imported)
        describe_source(report);
    else
        say("%s: a rig of %d joints and %d parts", amble_rig_name(rig), amble_rig_joint_count(rig),
            amble_rig_part_count(rig));
    describe_walk(report);
    say_findings(rig, -1, "found");
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        describe_leg(report, i);
    for (int i = 0; i < amble_rig_marker_count(rig); i++)
        say("  marker  %s, on %s", amble_rig_marker(rig, i)->name,
            amble_rig_joint(rig, amble_rig_marker(rig, i)->joint)->name);
    if (is_robot(rig))
        describe_mechanisms(report);

    Branch branches[AMBLE_MAX_JOINTS] = {{0}};
    Tree tree = {rig, branches, LEAST_NAME_COLUMNS, imported};
    prune(&tree, all || !imported);
    say("Joints, with their kinds and roles%s:",
        imported && !all ? " (--all lists every one, and every bone)" : "");
    describe_branch(&tree, 0);
    if (imported && all)
        describe_bones(rig);
}
