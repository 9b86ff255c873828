#include "inspect_rig.h"
#include "outputs.h"
#include "progress.h"
#include "shelf.h"
#include "terminal.h"
#include "values.h"

const char *joint_kind_name(amble_joint_kind kind) {
    return (const char *[]){[AMBLE_JOINT_BALL] = "ball",
                            [AMBLE_JOINT_HINGE] = "hinge",
                            [AMBLE_JOINT_SLIDE] = "slide",
                            [AMBLE_JOINT_FIXED] = "fixed"}[kind];
}

bool has_one_axis(const amble_joint *joint) {
    return joint->kind == AMBLE_JOINT_HINGE || joint->kind == AMBLE_JOINT_SLIDE;
}

bool is_robot(const amble_rig *rig) {
    return amble_rig_skeleton(rig)->is_mechanism;
}

static bool find_limits(RigReport *report, amble_error *error) {
    amble_world_def plane = amble_world_defaults();
    amble_walker_def def = amble_walker_defaults(report->rig);
    def.height = report->height;
    amble_world *world = amble_world_create(&plane, error);
    amble_walker walker = world ? amble_walker_add(world, &def, error) : 0;
    bool found = walker && amble_walker_get_limits(world, walker, &report->ground, error);
    amble_world_destroy(world);
    return found;
}

static bool export_rig(const Arguments *arguments, const amble_model *model, float height,
                       amble_error *error) {
    const char *path = flag_text(arguments, "export");
    defer_interrupts();
    return require_not_body(path, arguments_operand(arguments), model, error) &&
           amble_write_rig_file(model, height, path, error);
}

bool inspect_rig(const Arguments *arguments, amble_error *error) {
    const char *subject = arguments_operand(arguments);
    float height = 0;
    if (!flag_height(arguments, &height, error) || !flag_packages(arguments, NULL, error))
        return false;
    g_autoptr(amble_model) model = open_model(subject, flag_list(arguments, "package-path"), error);
    if (!model)
        return false;
    float own_height = amble_rig_height(model->rig);
    RigReport report = {.model = model,
                        .rig = model->rig,
                        .height = height,
                        .scale = height > 0 ? height / own_height : 1,
                        .ground.size = sizeof report.ground};
    if (!find_limits(&report, error))
        return blame(error, subject);
    if (flag_given(arguments, "export") && !export_rig(arguments, model, height, error))
        return false;
    if (flag_given(arguments, "json"))
        say_json(rig_json(&report));
    else
        describe_rig(&report, flag_given(arguments, "all"));
    (void)fflush(stdout); /* so that the warnings come last, where they are seen */
    const char *warning;
    for (int i = 0; (warning = amble_model_warning(model, height, i)); i++)
        complain("warning: %s: %s", subject, warning);
    return true;
}
