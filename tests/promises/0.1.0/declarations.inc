/* The headers of 0.1.0, frozen by scripts/promises.py. */
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#define AMBLE_VERSION "0.1.0"
#define AMBLE_SHAPE_COUNT 5
#define AMBLE_MAX_JOINTS 1024
#define AMBLE_MAX_LEGS 8
#define AMBLE_MAX_LEG_JOINTS 8
#define AMBLE_MAX_GRID_SAMPLES (1 << 28)
#define AMBLE_MAX_GROUND_TRIANGLES (1 << 25)
#define AMBLE_GROUND_BATCH 64
#define AMBLE_TICK_RATE 60
#define AMBLE_MAX_WALKERS 1000000
#define AMBLE_MAX_THREADS 1024
#define AMBLE_MAX_PASSES 200
#define AMBLE_MAX_STAIRS 200
#define AMBLE_TRACER_TICKS 600
#define AMBLE_MAX_BONES 65535
#define AMBLE_MAX_POSE_ENTRIES 65536
#define AMBLE_MAX_WAYPOINTS 1000000
#define AMBLE_MAX_IMAGE_SIDE 8192
#define AMBLE_SCENE_VERSION 1
#define AMBLE_MAX_SECONDS 86400
#define AMBLE_MAX_PLATFORMS 256
#define AMBLE_MAX_MIX 64
#define AMBLE_MAX_LOOPS 256
#define AMBLE_MAX_SMOOTHING 100
#define AMBLE_RIG_FILE_VERSION 1
typedef enum amble_status { AMBLE_OK, AMBLE_INVALID, AMBLE_STALE, AMBLE_LIMIT, AMBLE_OUT_OF_MEMORY, AMBLE_NO_GROUND, AMBLE_SYSTEM, } amble_status;
typedef struct amble_error { amble_status status; char message[1020]; } amble_error;
const char *amble_version(void);
const char *amble_status_name(amble_status status);
typedef struct amble_allocator { void *(*allocate)(void *context, size_t bytes); void (*release)(void *context, void *memory); void *context; } amble_allocator;
typedef struct amble_vec3 { float x, y, z; } amble_vec3;
typedef struct amble_point { double x, y, z; } amble_point;
typedef struct amble_matrix { float m[3][4]; } amble_matrix;
typedef struct amble_quaternion { float x, y, z, w; } amble_quaternion;
typedef struct amble_transform { amble_vec3 translation; amble_quaternion rotation; amble_vec3 scale; } amble_transform;
typedef struct amble_color { float r, g, b; } amble_color;
amble_matrix amble_matrix_identity(void);
amble_matrix amble_matrix_multiply(const amble_matrix *a, const amble_matrix *b);
amble_matrix amble_matrix_inverse(const amble_matrix *matrix);
amble_vec3 amble_matrix_apply(const amble_matrix *matrix, amble_vec3 point);
amble_matrix amble_matrix_from_transform(const amble_transform *transform);
amble_transform amble_transform_from_matrix(const amble_matrix *matrix);
typedef enum amble_shape { AMBLE_SHAPE_BOX, AMBLE_SHAPE_WEDGE, AMBLE_SHAPE_CYLINDER, AMBLE_SHAPE_CAPSULE, AMBLE_SHAPE_SPHERE, } amble_shape;
typedef struct amble_vertex { amble_vec3 position, normal; } amble_vertex;
typedef struct amble_mesh_size { int vertices, indices; } amble_mesh_size;
const char *amble_shape_name(amble_shape shape);
amble_mesh_size amble_shape_size(amble_shape shape);
bool amble_shape_mesh(amble_shape shape, amble_vertex *vertices, uint32_t *indices, amble_mesh_size room, amble_error *error);
typedef struct amble_style { size_t size; float stride; float step_height; float stance_width; float crouch; float bounce; float sway; float lean; float arm_swing; float asymmetry; float idle; } amble_style;
static inline amble_style amble_style_defaults(void) { amble_style style; memset(&style, 0, sizeof style); style.size = sizeof style; style.stride = style.step_height = style.stance_width = 1; style.bounce = style.sway = style.arm_swing = 1; return style; }
const char *amble_style_name(int index);
bool amble_style_preset(const char *name, amble_style *style, amble_error *error);
bool amble_style_check(const amble_style *style, amble_error *error);
typedef struct amble_rig amble_rig;
typedef enum amble_role { AMBLE_ROLE_NONE, AMBLE_ROLE_PELVIS, AMBLE_ROLE_SPINE, AMBLE_ROLE_NECK, AMBLE_ROLE_HEAD, AMBLE_ROLE_SHOULDER, AMBLE_ROLE_ELBOW, AMBLE_ROLE_WRIST, AMBLE_ROLE_HIP, AMBLE_ROLE_KNEE, AMBLE_ROLE_ANKLE, AMBLE_ROLE_TOE, AMBLE_ROLE_MOUNT, AMBLE_ROLE_TAIL, } amble_role;
const char *amble_role_name(amble_role role);
typedef enum amble_joint_kind { AMBLE_JOINT_BALL, AMBLE_JOINT_HINGE, AMBLE_JOINT_SLIDE, AMBLE_JOINT_FIXED, } amble_joint_kind;
typedef struct amble_material { amble_color color; float metallic; float roughness; float glow; } amble_material;
typedef struct amble_joint { const char *name; int parent; int leg; amble_role role; amble_joint_kind kind; amble_vec3 axis; amble_vec3 low, high; amble_matrix attachment; amble_matrix rest; int bone; float position; float top_speed; int follows; float ratio; float mass; amble_vec3 center; } amble_joint;
typedef struct amble_part { int joint; amble_shape shape; amble_matrix matrix; amble_material material; } amble_part;
typedef struct amble_marker { const char *name; int joint; amble_matrix matrix; } amble_marker;
typedef struct amble_leg { int joint_count; int joints[AMBLE_MAX_LEG_JOINTS]; int foot; int toe; amble_vec3 sole_low, sole_high; amble_vec3 foot_low, foot_high; } amble_leg;
const char *amble_builtin_name(int index);
amble_rig *amble_rig_builtin(const char *name, const amble_allocator *allocator, amble_error *error);
void amble_rig_destroy(amble_rig *rig);
const char *amble_rig_name(const amble_rig *rig);
float amble_rig_height(const amble_rig *rig);
bool amble_rig_get_style(const amble_rig *rig, amble_style *style, amble_error *error);
float amble_rig_leg_length(const amble_rig *rig);
int amble_rig_joint_count(const amble_rig *rig);
const amble_joint *amble_rig_joint(const amble_rig *rig, int index);
int amble_rig_find_joint(const amble_rig *rig, const char *name);
int amble_rig_part_count(const amble_rig *rig);
const amble_part *amble_rig_part(const amble_rig *rig, int index);
int amble_rig_marker_count(const amble_rig *rig);
const amble_marker *amble_rig_marker(const amble_rig *rig, int index);
int amble_rig_leg_count(const amble_rig *rig);
const amble_leg *amble_rig_leg(const amble_rig *rig, int index);
bool amble_rig_pose(const amble_rig *rig, const amble_matrix *placement, const amble_vec3 *angles, amble_matrix *matrices, int count, amble_error *error);
float amble_rig_mass(const amble_rig *rig);
amble_vec3 amble_rig_center_of_mass(const amble_rig *rig, const amble_matrix *matrices);
typedef struct amble_ground amble_ground;
typedef struct amble_grid_def { size_t size; int columns, rows; double cell_x, cell_z; const float *heights; amble_allocator allocator; bool (*fill)(void *context, float *heights, amble_error *error); void *context; } amble_grid_def;
static inline amble_grid_def amble_grid_defaults(void) { amble_grid_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.cell_x = def.cell_z = 1; return def; }
typedef struct amble_mesh_ground_def { size_t size; const amble_vec3 *vertices; const uint32_t *indices; const uint32_t *tags; int vertex_count, triangle_count; float seam; amble_allocator allocator; } amble_mesh_ground_def;
static inline amble_mesh_ground_def amble_mesh_ground_defaults(void) { amble_mesh_ground_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.seam = 0.001f; return def; }
amble_ground *amble_mesh_ground_create(const amble_mesh_ground_def *def, amble_error *error);
amble_ground *amble_grid_create(const amble_grid_def *def, amble_error *error);
void amble_ground_destroy(amble_ground *ground);
typedef struct amble_grid { int columns, rows; double cell_x, cell_z; const float *heights; float lowest, highest; } amble_grid;
const amble_grid *amble_ground_grid(const amble_ground *ground);
typedef struct amble_mesh_ground { int triangle_count; amble_vec3 low, high; } amble_mesh_ground;
const amble_mesh_ground *amble_ground_mesh(const amble_ground *ground);
typedef struct amble_hit { float height; amble_vec3 normal; uint32_t tag; uint32_t support; } amble_hit;
typedef void (*amble_ground_callback)(void *context, amble_point origin, const amble_vec3 *offsets, amble_hit *hits, int count);
typedef struct amble_callback_ground_def { size_t size; amble_ground_callback look_down; void *context; amble_allocator allocator; const amble_ground *walls; } amble_callback_ground_def;
static inline amble_callback_ground_def amble_callback_ground_defaults(amble_ground_callback look_down, void *context) { amble_callback_ground_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.look_down = look_down; def.context = context; return def; }
amble_ground *amble_callback_ground_create(const amble_callback_ground_def *def, amble_error *error);
typedef struct amble_world amble_world;
typedef void (*amble_task)(void *job, int index);
typedef struct amble_jobs { void (*parallel_for)(void *context, amble_task task, void *job, int count); void *context; int threads; } amble_jobs;
typedef struct amble_world_def { size_t size; const amble_ground *ground; amble_point origin; int lanes; int max_events; amble_allocator allocator; amble_jobs jobs; } amble_world_def;
static inline amble_world_def amble_world_defaults(void) { amble_world_def def; memset(&def, 0, sizeof def); def.size = sizeof def; return def; }
amble_world *amble_world_create(const amble_world_def *def, amble_error *error);
void amble_world_destroy(amble_world *world);
bool amble_world_step(amble_world *world, double seconds, amble_error *error);
double amble_world_time(const amble_world *world);
int amble_world_lanes(const amble_world *world);
const amble_ground *amble_world_ground(const amble_world *world);
amble_point amble_world_origin(const amble_world *world);
bool amble_world_set_origin(amble_world *world, amble_point origin, amble_error *error);
typedef uint64_t amble_walker;
typedef struct amble_command { float speed; float turn; float strafe; } amble_command;
typedef enum amble_gait { AMBLE_GAIT_AUTO, AMBLE_GAIT_WALK, AMBLE_GAIT_RUN, AMBLE_GAIT_TROT, AMBLE_GAIT_GALLOP, AMBLE_GAIT_WAVE, AMBLE_GAIT_RIPPLE, AMBLE_GAIT_TRIPOD, AMBLE_GAIT_CRAWL, } amble_gait;
const char *amble_gait_name(amble_gait gait);
bool amble_rig_has_gait(const amble_rig *rig, amble_gait gait);
typedef struct amble_walker_def { size_t size; const amble_rig *rig; float height; amble_point at; float heading; amble_command command; uint32_t seed; float reaction; } amble_walker_def;
static inline amble_walker_def amble_walker_defaults(const amble_rig *rig) { amble_walker_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.rig = rig; def.at.y = 1e9; def.reaction = -1; return def; }
float amble_rig_pace(const amble_rig *rig, float height);
amble_command amble_rig_command_limits(const amble_rig *rig, float height);
amble_walker amble_walker_add(amble_world *world, const amble_walker_def *def, amble_error *error);
bool amble_walker_remove(amble_world *world, amble_walker walker, amble_error *error);
bool amble_walker_check(const amble_world *world, amble_walker walker, amble_error *error);
int amble_world_walkers(const amble_world *world, amble_walker *ids, int room);
bool amble_walker_command(amble_world *world, amble_walker walker, amble_command command, amble_error *error);
const amble_rig *amble_walker_rig(const amble_world *world, amble_walker walker);
const amble_matrix *amble_walker_matrices(const amble_world *world, amble_walker walker);
typedef enum amble_detail { AMBLE_DETAIL_FULL, AMBLE_DETAIL_HALF, AMBLE_DETAIL_QUARTER, AMBLE_DETAIL_NONE, } amble_detail;
bool amble_walker_set_detail(amble_world *world, amble_walker walker, amble_detail detail, amble_error *error);
amble_detail amble_walker_detail(const amble_world *world, amble_walker walker);
typedef struct amble_walker_state { size_t size; amble_point position; float heading; float scale; amble_command command; amble_command velocity; bool standing; bool blocked; bool airborne; amble_gait gait; } amble_walker_state;
bool amble_walker_get_state(const amble_world *world, amble_walker walker, amble_walker_state *state, amble_error *error);
typedef struct amble_step_end { amble_vec3 hip, knee, ankle; amble_matrix sole; } amble_step_end;
typedef struct amble_step { size_t size; uint32_t number; bool planted; float progress; float duration; amble_step_end start, end; } amble_step;
bool amble_walker_get_step(const amble_world *world, amble_walker walker, int leg, amble_step *step, amble_error *error);
bool amble_walker_set_gait(amble_world *world, amble_walker walker, amble_gait gait, amble_error *error);
bool amble_walker_set_style(amble_world *world, amble_walker walker, const amble_style *style, amble_error *error);
bool amble_walker_get_style(const amble_world *world, amble_walker walker, amble_style *style, amble_error *error);
typedef struct amble_limits { size_t size; float step_up; float drop; float slope; } amble_limits;
bool amble_walker_get_limits(const amble_world *world, amble_walker walker, amble_limits *limits, amble_error *error);
bool amble_walker_set_limits(amble_world *world, amble_walker walker, const amble_limits *limits, amble_error *error);
bool amble_walker_jump(amble_world *world, amble_walker walker, float height, amble_error *error);
bool amble_walker_shove(amble_world *world, amble_walker walker, amble_vec3 velocity, amble_error *error);
bool amble_walker_teleport(amble_world *world, amble_walker walker, amble_point at, float heading, amble_error *error);
bool amble_walker_follow(amble_world *world, amble_walker walker, amble_point position, float heading, amble_error *error);
typedef struct amble_placement { amble_point position; float heading; } amble_placement;
bool amble_world_move_support(amble_world *world, uint32_t support, amble_placement from, amble_placement to, amble_error *error);
bool amble_walker_reach(amble_world *world, amble_walker walker, int leg, amble_point target, float seconds, amble_error *error);
bool amble_walker_disable_leg(amble_world *world, amble_walker walker, int leg, amble_error *error);
bool amble_walker_restore_leg(amble_world *world, amble_walker walker, int leg, amble_error *error);
typedef struct amble_builder amble_builder;
amble_builder *amble_builder_create(const char *name, const amble_allocator *allocator);
amble_rig *amble_builder_finish(amble_builder *builder, amble_error *error);
void amble_push(amble_builder *builder);
void amble_pop(amble_builder *builder);
void amble_translate(amble_builder *builder, float x, float y, float z);
void amble_rotate(amble_builder *builder, float degrees, float x, float y, float z);
void amble_scale(amble_builder *builder, float x, float y, float z);
void amble_paint(amble_builder *builder, amble_material material);
void amble_add_ball(amble_builder *builder, const char *name, amble_role role, amble_vec3 low, amble_vec3 high);
void amble_add_hinge(amble_builder *builder, const char *name, amble_role role, amble_vec3 axis, float low, float high);
void amble_add_part(amble_builder *builder, amble_shape shape, float width, float height, float depth);
void amble_add_marker(amble_builder *builder, const char *name);
void amble_builder_set_style(amble_builder *builder, const amble_style *style);
typedef enum amble_event_kind { AMBLE_EVENT_FOOTFALL, AMBLE_EVENT_LIFT_OFF, AMBLE_EVENT_BLOCKED, AMBLE_EVENT_JUMPED, AMBLE_EVENT_LANDED, } amble_event_kind;
typedef struct amble_event { amble_event_kind kind; amble_walker walker; double time; int leg; amble_point place; amble_vec3 normal; float speed; uint32_t tag; } amble_event;
const amble_event *amble_world_event(const amble_world *world, int index);
int amble_world_events_lost(const amble_world *world);
typedef struct amble_hills_def { size_t size; uint32_t seed; int passes; int samples; double cell; amble_allocator allocator; } amble_hills_def;
static inline amble_hills_def amble_hills_defaults(void) { amble_hills_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.seed = 1; def.passes = 40; def.samples = 257; def.cell = 1; return def; }
typedef struct amble_stairs_def { size_t size; double scale; double rise, tread; int count; amble_allocator allocator; } amble_stairs_def;
static inline amble_stairs_def amble_stairs_defaults(void) { amble_stairs_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.scale = 1; def.count = 6; return def; }
typedef struct amble_ramp_def { size_t size; double scale; double slope; double length; amble_allocator allocator; } amble_ramp_def;
static inline amble_ramp_def amble_ramp_defaults(void) { amble_ramp_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.scale = 1; def.slope = 20; return def; }
typedef struct amble_course_def { size_t size; double scale; uint32_t seed; amble_allocator allocator; } amble_course_def;
static inline amble_course_def amble_course_defaults(void) { amble_course_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.scale = 1; def.seed = 1; return def; }
typedef struct amble_obstacle { const char *name; double start, end; double width; } amble_obstacle;
const amble_obstacle *amble_course_obstacle(int index);
amble_ground *amble_hills_create(const amble_hills_def *def, amble_error *error);
amble_ground *amble_stairs_create(const amble_stairs_def *def, amble_error *error);
amble_ground *amble_ramp_create(const amble_ramp_def *def, amble_error *error);
amble_ground *amble_course_create(const amble_course_def *def, amble_error *error);
typedef enum amble_overlay { AMBLE_OVERLAY_STEPS = 1 << 0, AMBLE_OVERLAY_PATHS = 1 << 1, AMBLE_OVERLAY_FOOTPRINTS = 1 << 2, AMBLE_OVERLAY_NORMALS = 1 << 3, AMBLE_OVERLAY_SKELETON = 1 << 4, } amble_overlay;
typedef struct amble_sphere { amble_vec3 center; float radius; amble_color color; } amble_sphere;
typedef struct amble_line { amble_vec3 from, to; amble_color color; } amble_line;
typedef struct amble_geometry { const amble_sphere *spheres; const amble_line *lines; int sphere_count, line_count; } amble_geometry;
typedef struct amble_tracer amble_tracer;
amble_tracer *amble_tracer_create(const amble_world *world, amble_walker walker, amble_error *error);
void amble_tracer_destroy(amble_tracer *tracer);
void amble_tracer_record(amble_tracer *tracer);
bool amble_tracer_copy(amble_tracer *to, const amble_tracer *from, amble_error *error);
amble_geometry amble_tracer_geometry(amble_tracer *tracer, unsigned overlays);
int amble_tracer_planted(const amble_tracer *tracer, int ticks_ago);
typedef struct amble_influence { uint16_t bones[4]; float weights[4]; } amble_influence;
typedef struct amble_mechanics { amble_joint_kind kind; amble_vec3 axis; float low, high; float top_speed; int follows; float ratio, offset; float mass; amble_vec3 center; } amble_mechanics;
typedef struct amble_leg_hint { int hip, ankle, toe; int foot; amble_vec3 knee; amble_vec3 stance; } amble_leg_hint;
typedef struct amble_bone_hint { int bone; bool has_role, has_limits; amble_role role; amble_vec3 low, high; } amble_bone_hint;
typedef struct amble_skeleton_def { size_t size; const char *name; int bone_count; const int *parents; const amble_transform *transforms; const char *const *names; float unit; int vertex_count; const amble_vec3 *vertices; const amble_influence *influences; const amble_mechanics *mechanics; amble_vec3 up, forward; int leg_count, bone_hint_count; const amble_leg_hint *legs; const amble_bone_hint *bone_hints; bool keep_pose; bool is_true_size; float crouch; const amble_style *style; amble_allocator allocator; size_t mechanics_size, leg_hint_size, bone_hint_size; } amble_skeleton_def;
static inline amble_skeleton_def amble_skeleton_defaults(void) { amble_skeleton_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.unit = 1; def.crouch = NAN; def.mechanics_size = sizeof(amble_mechanics); def.leg_hint_size = sizeof(amble_leg_hint); def.bone_hint_size = sizeof(amble_bone_hint); return def; }
amble_rig *amble_rig_from_skeleton(const amble_skeleton_def *def, amble_error *error);
typedef struct amble_bone { const char *name; int parent; amble_transform rest; int joint; amble_matrix matrix; } amble_bone;
typedef struct amble_skeleton { amble_vec3 up, forward; amble_matrix to_body; bool is_mechanism; } amble_skeleton;
typedef struct amble_finding { const char *text; int leg; bool is_warning; bool is_about_size; } amble_finding;
const amble_skeleton *amble_rig_skeleton(const amble_rig *rig);
int amble_rig_bone_count(const amble_rig *rig);
const amble_bone *amble_rig_bone(const amble_rig *rig, int index);
const amble_finding *amble_rig_finding(const amble_rig *rig, int index);
const amble_leg_hint *amble_rig_leg_hint(const amble_rig *rig, int leg);
bool amble_walker_get_bones(const amble_world *world, amble_walker walker, amble_transform *placement, amble_transform *transforms, int count, amble_error *error);
typedef enum amble_pose_space { AMBLE_POSE_WORLD, AMBLE_POSE_LOCAL, AMBLE_POSE_SKINNING, } amble_pose_space;
typedef enum amble_matrix_layout { AMBLE_MATRIX_ROWS_3X4, AMBLE_MATRIX_COLUMNS_4X4, } amble_matrix_layout;
typedef struct amble_pose_format amble_pose_format;
typedef struct amble_pose_format_def { size_t size; const amble_rig *rig; amble_pose_space space; amble_matrix_layout layout; bool of_bones; int count; const int *entries; const amble_matrix *inverse_binds; amble_allocator allocator; } amble_pose_format_def;
static inline amble_pose_format_def amble_pose_format_defaults(const amble_rig *rig) { amble_pose_format_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.rig = rig; return def; }
amble_pose_format *amble_pose_format_create(const amble_pose_format_def *def, amble_error *error);
void amble_pose_format_destroy(amble_pose_format *format);
size_t amble_pose_format_bytes(const amble_pose_format *format);
bool amble_world_write_poses(const amble_world *world, const amble_pose_format *format, const amble_walker *walkers, int count, void *buffer, size_t stride, size_t room, amble_error *error);
bool amble_walker_pose(amble_world *world, amble_walker walker, int joint, amble_vec3 angles, float seconds, amble_error *error);
bool amble_walker_aim(amble_world *world, amble_walker walker, int joint, amble_point target, float seconds, amble_error *error);
int amble_rig_head(const amble_rig *rig);
bool amble_walker_release(amble_world *world, amble_walker walker, int joint, float seconds, amble_error *error);
bool amble_walker_get_angles(const amble_world *world, amble_walker walker, int joint, amble_vec3 *angles, amble_error *error);
typedef struct amble_edit { amble_vec3 translation; amble_vec3 rotation; amble_vec3 scale; } amble_edit;
bool amble_walker_edit(amble_world *world, amble_walker walker, int joint, const amble_edit *edit, amble_error *error);
bool amble_walker_blend(amble_world *world, amble_walker walker, const amble_matrix *pose, const float *weights, int count, amble_error *error);
bool amble_walker_fade(amble_world *world, amble_walker walker, float walk, float seconds, amble_error *error);
bool amble_walker_get_marker(const amble_world *world, amble_walker walker, const char *name, amble_matrix *matrix, amble_error *error);
bool amble_ground_query(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets, amble_hit *hits, int count, amble_error *error);
double amble_ground_height(const amble_ground *ground, amble_point from, amble_vec3 *normal);
double amble_ground_cast(const amble_ground *ground, amble_point from, amble_point to, amble_vec3 *normal);
typedef struct amble_bulk { size_t size; float radius, height; float step; float slope; } amble_bulk;
static inline amble_bulk amble_bulk_defaults(void) { amble_bulk bulk; memset(&bulk, 0, sizeof bulk); bulk.size = sizeof bulk; bulk.radius = bulk.step = 0.25f; bulk.height = 1.8f; bulk.slope = 38; return bulk; }
bool amble_ground_has_room(const amble_ground *ground, amble_point from, amble_point to, const amble_bulk *bulk, amble_error *error);
bool amble_ground_nearest(const amble_ground *ground, amble_point wanted, const amble_bulk *bulk, amble_point *found, amble_error *error);
size_t amble_world_snapshot_size(const amble_world *world);
size_t amble_world_save(const amble_world *world, void *buffer, size_t room, amble_error *error);
bool amble_world_restore(amble_world *world, const void *snapshot, size_t size, const amble_rig *const *rigs, int rig_count, amble_error *error);
typedef struct amble_walker_record { uint32_t size; float heading; amble_point position; amble_command velocity; amble_command command; float stride, step_height, stance_width, crouch, bounce, sway, lean, arm_swing, asymmetry, idle; } amble_walker_record;
bool amble_walker_get_record(const amble_world *world, amble_walker walker, amble_walker_record *record, amble_error *error);
bool amble_walker_set_record(amble_world *world, amble_walker walker, const amble_walker_record *record, amble_error *error);
typedef struct amble_path amble_path;
typedef struct amble_waypoint { amble_point at; float speed; float pause; } amble_waypoint;
typedef struct amble_path_def { size_t size; const amble_waypoint *points; int count; size_t point_size; amble_allocator allocator; } amble_path_def;
static inline amble_path_def amble_path_defaults(const amble_waypoint *points, int count) { amble_path_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.points = points; def.count = count; def.point_size = sizeof(amble_waypoint); return def; }
amble_path *amble_path_create(const amble_path_def *def, amble_error *error);
void amble_path_destroy(amble_path *path);
const amble_waypoint *amble_path_point(const amble_path *path, int index);
double amble_path_length(const amble_path *path);
typedef struct amble_trip_def { size_t size; const amble_path *path; double seconds; float speed; float facing; float offset; float stop_short; float flank; } amble_trip_def;
static inline amble_trip_def amble_trip_defaults(const amble_path *path) { amble_trip_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.path = path; def.facing = NAN; return def; }
bool amble_walker_travel(amble_world *world, amble_walker walker, const amble_trip_def *def, amble_error *error);
typedef enum amble_trip_phase { AMBLE_TRIP_NONE, AMBLE_TRIP_WALKING, AMBLE_TRIP_PAUSING, AMBLE_TRIP_BLOCKED, AMBLE_TRIP_ARRIVED, } amble_trip_phase;
typedef struct amble_trip_state { size_t size; amble_trip_phase phase; int next; double distance; double arrived_at; double blocked_at; amble_point position; } amble_trip_state;
bool amble_walker_get_trip(const amble_world *world, amble_walker walker, amble_trip_state *state, amble_error *error);
bool amble_walker_foresee_trip(const amble_world *world, amble_walker walker, amble_trip_state *end, amble_error *error);
typedef struct amble_route_def { size_t size; amble_point goal; float speed; int max_places; } amble_route_def;
static inline amble_route_def amble_route_defaults(amble_point goal) { amble_route_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.goal = goal; return def; }
amble_path *amble_route_find(const amble_world *world, amble_walker walker, const amble_route_def *def, amble_error *error);
float amble_rig_cycle(const amble_rig *rig, float height, float speed);
bool amble_walker_keep_time(amble_world *world, amble_walker walker, float cycle, double at, amble_error *error);
bool amble_world_set_avoidance(amble_world *world, bool on, amble_error *error);
float amble_walker_radius(const amble_world *world, amble_walker walker);
typedef struct amble_image { int width, height; uint8_t *pixels; } amble_image;
amble_image *amble_image_create(int width, int height, amble_error *error);
void amble_image_destroy(amble_image *image);
typedef struct amble_uv { float u, v; } amble_uv;
typedef struct amble_mesh { const char *name; amble_vertex *vertices; uint32_t *indices; amble_mesh_size size; amble_uv *uvs; amble_color *colors; amble_influence *influences; } amble_mesh;
typedef enum amble_wrap { AMBLE_WRAP_REPEAT, AMBLE_WRAP_CLAMP, AMBLE_WRAP_MIRROR, } amble_wrap;
typedef struct amble_texture { int width, height; uint8_t *pixels; amble_wrap wrap_u, wrap_v; bool blocky; } amble_texture;
typedef struct amble_skin { int count; int *joints; amble_matrix *matrices; } amble_skin;
typedef struct amble_piece { int mesh, joint; amble_matrix matrix; amble_material material; const amble_skin *skin; const amble_texture *texture; float cutoff; bool two_sided; } amble_piece;
typedef struct amble_model { amble_rig *rig; amble_mesh **meshes; amble_piece **pieces; amble_skin **skins; amble_texture **textures; int mesh_count, piece_count, skin_count, texture_count; char **warnings; void *source; void (*release_source)(void *source); } amble_model;
amble_model *amble_model_create(amble_rig *rig, amble_error *error);
void amble_model_destroy(amble_model *model);
const char *amble_model_warning(const amble_model *model, float height, int index);
amble_vec3 amble_piece_vertex(const amble_model *model, const amble_piece *piece, int vertex, const amble_matrix *joints);
typedef struct amble_meter amble_meter;
typedef struct amble_figures { double travel; double slide; double slide_percent; double penetration; double joint_speed; int fastest_joint; } amble_figures;
amble_meter *amble_meter_create(const amble_world *world, amble_walker walker, const amble_model *model, amble_error *error);
void amble_meter_destroy(amble_meter *meter);
void amble_meter_record(amble_meter *meter);
const amble_figures *amble_meter_figures(const amble_meter *meter);
double amble_walker_balance_margin(const amble_world *world, amble_walker walker);
typedef enum amble_terrain_kind { AMBLE_TERRAIN_HILLS, AMBLE_TERRAIN_STAIRS, AMBLE_TERRAIN_RAMP, AMBLE_TERRAIN_COURSE, } amble_terrain_kind;
const char *amble_terrain_name(amble_terrain_kind kind);
typedef enum amble_up { AMBLE_UP_Y, AMBLE_UP_Z, } amble_up;
const char *amble_up_name(amble_up up);
typedef struct amble_window { int column, row, columns, rows; } amble_window;
typedef struct amble_scene_terrain { char *file; amble_terrain_kind kind; uint32_t seed; int passes, samples; double cell; double scale; double rise, tread; int count; double slope, length; bool platform; double cell_x, cell_z; double low, high; double height_scale; int smooth; amble_window window; int step; int columns; amble_up up; } amble_scene_terrain;
typedef struct amble_scene_platform { amble_vec3 size; amble_point at, to; float seconds; float wait; float heading; float turn; } amble_scene_platform;
typedef enum amble_focus { AMBLE_FOCUS_WALKER, AMBLE_FOCUS_TERRAIN, } amble_focus;
typedef enum amble_camera_mode { AMBLE_CAMERA_FOLLOW, AMBLE_CAMERA_ORBIT, AMBLE_CAMERA_FIXED, } amble_camera_mode;
const char *amble_camera_mode_name(amble_camera_mode mode);
typedef struct amble_camera { amble_focus focus; bool lock_to_heading; float azimuth; float elevation; float zoom; float pan_x, pan_y; amble_camera_mode mode; float orbit_rate; amble_point at; amble_point look_at; float field_of_view; } amble_camera;
typedef struct amble_light { float azimuth, elevation; float sun, ambient; } amble_light;
typedef enum amble_cue_kind { AMBLE_CUE_DRIVE, AMBLE_CUE_POSE, AMBLE_CUE_AIM, AMBLE_CUE_RELEASE, AMBLE_CUE_EDIT, AMBLE_CUE_LOOK, AMBLE_CUE_GAIT, AMBLE_CUE_STYLE, AMBLE_CUE_JUMP, AMBLE_CUE_SHOVE, AMBLE_CUE_TELEPORT, AMBLE_CUE_REACH, AMBLE_CUE_DISABLE, AMBLE_CUE_RESTORE, AMBLE_CUE_GO, } amble_cue_kind;
typedef struct amble_cue { double time; amble_cue_kind kind; amble_command command; char *joint; amble_vec3 angles; amble_point target; amble_edit edit; float seconds; amble_gait gait; amble_style style; float style_room[16]; float height; amble_vec3 velocity; float heading; int leg; } amble_cue;
typedef enum amble_layout { AMBLE_LAYOUT_ROWS, AMBLE_LAYOUT_RINGS, AMBLE_LAYOUT_SCATTER, AMBLE_LAYOUT_MATRICES, } amble_layout;
typedef enum amble_face { AMBLE_FACE_AHEAD, AMBLE_FACE_IN, AMBLE_FACE_OUT, AMBLE_FACE_ANY, } amble_face;
const char *amble_layout_name(amble_layout layout);
const char *amble_face_name(amble_face face);
typedef struct amble_scene_mix { char *rig; float share; float height; bool has_style; amble_style style; float style_room[16]; } amble_scene_mix;
typedef struct amble_scene_walker { char *rig; float height; amble_point at; float heading; int count; amble_layout layout; float spacing; amble_cue **cues; int cue_count; uint32_t seed; amble_gait gait; amble_style style; float style_room[16]; amble_limits limits; float limits_room[8]; amble_waypoint **path; int path_count; amble_point goal; float speed; float facing; double arrive; int columns; float radius; amble_face face; amble_matrix *matrices; int matrix_count; amble_scene_mix **mix; int mix_count; float vary_size; float vary_style; float vary_phase; bool in_step; float cadence; } amble_scene_walker;
typedef struct amble_scene { char *source; double duration; amble_scene_terrain *terrain; amble_camera *camera; amble_light *light; amble_scene_walker **walkers; int walker_count; amble_scene_platform **platforms; int platform_count; char **packages; bool avoidance; char *schema; } amble_scene;
amble_scene *amble_scene_create(void);
amble_scene *amble_scene_copy(const amble_scene *scene, amble_error *error);
void amble_scene_destroy(amble_scene *scene);
bool amble_scene_set_text(char **field, const char *text, amble_error *error);
amble_scene_walker *amble_scene_add_walker(amble_scene *scene, const char *rig, amble_error *error);
bool amble_scene_remove_walker(amble_scene *scene, int index, amble_error *error);
amble_waypoint *amble_scene_add_waypoint(amble_scene_walker *walker, int index, amble_point at, amble_error *error);
bool amble_scene_remove_waypoint(amble_scene_walker *walker, int index, amble_error *error);
amble_matrix *amble_scene_add_matrix(amble_scene_walker *walker, amble_error *error);
amble_scene_mix *amble_scene_add_mix(amble_scene_walker *walker, const char *rig, float share, amble_error *error);
bool amble_scene_add_package(amble_scene *scene, const char *folder, amble_error *error);
amble_scene_platform *amble_scene_add_platform(amble_scene *scene, amble_error *error);
bool amble_scene_remove_platform(amble_scene *scene, int index, amble_error *error);
amble_cue *amble_scene_add_cue(amble_scene_walker *walker, double time, amble_cue_kind kind, amble_error *error);
bool amble_scene_remove_cue(amble_scene_walker *walker, int index, amble_error *error);
bool amble_scene_rig_is_file(const char *rig);
bool amble_scene_check(const amble_scene *scene, amble_error *error);
typedef struct amble_loader { size_t size; amble_ground *(*load_ground)(void *context, const amble_scene_terrain *terrain, amble_model **level, amble_error *error); amble_model *(*load_model)(void *context, const char *path, const char *const *packages, amble_error *error); void *context; void (*locate)(const amble_scene *scene, amble_error *error); } amble_loader;
typedef struct amble_player amble_player;
typedef struct amble_actor { amble_walker walker; const amble_model *model; int entry; amble_placement start; int mix; } amble_actor;
typedef struct amble_platform { amble_vec3 size; amble_placement placement; uint32_t support; const amble_model *model; } amble_platform;
amble_player *amble_player_create(const amble_scene *scene, const amble_loader *loader, amble_error *error);
void amble_player_destroy(amble_player *player);
bool amble_player_play_to(amble_player *player, double time, amble_error *error);
double amble_player_time(const amble_player *player);
bool amble_player_perform(amble_player *player, int entry, amble_cue *cue, amble_error *error);
bool amble_player_set_duration(amble_player *player, double seconds, amble_error *error);
const amble_scene *amble_player_scene(const amble_player *player);
amble_world *amble_player_world(const amble_player *player);
int amble_player_actor_count(const amble_player *player);
const amble_actor *amble_player_actor(const amble_player *player, int index);
const amble_path *amble_player_path(const amble_player *player, int entry);
const amble_ground *amble_player_terrain(const amble_player *player);
const amble_model *amble_player_level(const amble_player *player);
const amble_platform *amble_player_platform(const amble_player *player, int index);
amble_matrix amble_player_platform_matrix(const amble_player *player, int index);
amble_tracer *amble_player_tracer(amble_player *player);
typedef struct amble_moment amble_moment;
amble_moment *amble_player_save(const amble_player *player, amble_error *error);
bool amble_player_restore(amble_player *player, const amble_moment *moment, amble_error *error);
void amble_moment_destroy(amble_moment *moment);
bool amble_player_add_cue(amble_player *player, int entry, const amble_cue *cue, amble_error *error);
bool amble_player_cancel_cue(amble_player *player, int entry, int index, amble_error *error);
typedef struct amble_progress { bool (*report)(void *context, double done); void *context; } amble_progress;
typedef struct amble_loop { size_t size; const char *name; amble_command command; amble_gait gait; } amble_loop;
static inline amble_loop amble_loop_defaults(void) { amble_loop loop; memset(&loop, 0, sizeof loop); loop.size = sizeof loop; loop.name = "amble"; return loop; }
const char *amble_locomotion_name(int index);
bool amble_locomotion_loop(const amble_rig *rig, float height, int index, amble_loop *loop, amble_error *error);
typedef struct amble_warner { void (*warn)(void *context, const char *text); void *context; } amble_warner;
typedef struct amble_bake_def { size_t size; double fps; bool with_ground; bool keep_clips; bool in_place; int actor; const amble_loop *loops; int loop_count; const char *footfalls_path; const char *ground_path; amble_progress progress; amble_warner warner; } amble_bake_def;
static inline amble_bake_def amble_bake_defaults(void) { amble_bake_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.fps = 30; def.actor = -1; return def; }
bool amble_bake(amble_player *player, const amble_bake_def *def, const char *path, amble_error *error);
bool amble_bake_check_size(const char *path, double seconds, double fps, int64_t bones, amble_error *error);
typedef struct amble_chart amble_chart;
amble_chart *amble_chart_create(const amble_player *player, int actor, amble_error *error);
void amble_chart_destroy(amble_chart *chart);
void amble_chart_record(amble_chart *chart);
bool amble_write_chart(const amble_chart *chart, const char *path, amble_error *error);
amble_scene *amble_read_scene(const char *path, amble_error *error);
bool amble_write_scene(const amble_scene *scene, const char *path, amble_error *error);
typedef struct amble_ground_file_def { size_t size; double cell_x, cell_z; double low, high; double height_scale; int smooth; amble_window window; int step; int columns; double scale; amble_up up; } amble_ground_file_def;
static inline amble_ground_file_def amble_ground_file_defaults(void) { amble_ground_file_def def; memset(&def, 0, sizeof def); def.size = sizeof def; return def; }
amble_ground *amble_read_ground(const char *path, const amble_ground_file_def *def, amble_error *error);
typedef struct amble_elevation { size_t size; const char *format; int columns, rows; double least, greatest; bool is_image; } amble_elevation;
amble_ground *amble_read_elevation(const char *path, const amble_ground_file_def *def, amble_elevation *facts, amble_error *error);
bool amble_terrain_file_def(const amble_scene_terrain *terrain, amble_ground_file_def *def, amble_error *error);
bool amble_is_level_file(const char *path);
amble_ground *amble_read_level(const char *path, const amble_ground_file_def *def, amble_model **model, amble_error *error);
bool amble_write_ground(const amble_ground *ground, const char *path, amble_error *error);
amble_model *amble_read_model(const char *path, const char *const *packages, amble_error *error);
const char *amble_model_file(const amble_model *model);
bool amble_is_scenery_file(const char *path);
bool amble_is_rig_file(const char *path);
const char *amble_urdf_joint_name(const amble_model *model, int bone);
bool amble_write_rig_file(const amble_model *model, float height, const char *path, amble_error *error);
const amble_loader *amble_file_loader(void);
bool amble_output_check(const char *path, amble_error *error);
bool amble_is_same_file(const char *one, const char *other);
bool amble_scene_names_file(const amble_scene *scene, const char *path);
bool amble_model_uses_file(const amble_model *model, const char *path);
bool amble_player_uses_file(const amble_player *player, const char *path);
bool amble_write_image(const amble_image *image, const char *path, amble_error *error);
typedef struct amble_sequence amble_sequence;
amble_sequence *amble_sequence_open(void);
bool amble_sequence_add(amble_sequence *sequence, const amble_image *image, const char *path, amble_error *error);
bool amble_sequence_finish(amble_sequence *sequence, amble_error *error);
void amble_sequence_abandon(amble_sequence *sequence);
typedef struct amble_video amble_video;
amble_video *amble_video_open(const char *path, int width, int height, double fps, amble_error *error);
bool amble_video_add(amble_video *video, const amble_image *frame, amble_error *error);
bool amble_video_finish(amble_video *video, amble_error *error);
void amble_video_abandon(amble_video *video);
typedef struct amble_pool amble_pool;
amble_pool *amble_pool_create(int threads, amble_error *error);
void amble_pool_destroy(amble_pool *pool);
amble_jobs amble_pool_jobs(amble_pool *pool);
typedef struct amble_view { amble_matrix world_to_eye; amble_vec3 eye, focus; float focus_size; float field_of_view; float aspect; } amble_view;
amble_view amble_camera_view(const amble_camera *camera, const amble_player *player, float aspect);
typedef struct amble_ray { amble_vec3 from, direction; } amble_ray;
amble_ray amble_view_ray(const amble_view *view, float x, float y);
bool amble_pick_ground(const amble_player *player, amble_ray ray, amble_vec3 *place);
int amble_pick_joint(const amble_player *player, int actor, amble_ray ray, float *distance);
amble_color amble_leg_color(const amble_rig *rig, int leg);
typedef struct amble_renderer amble_renderer;
typedef struct amble_frame_def { size_t size; const amble_camera *camera; const amble_light *light; unsigned overlays; bool wireframe; bool footfall_chart; int highlight; amble_geometry extra; bool draft; bool color_legs; } amble_frame_def;
static inline amble_frame_def amble_frame_defaults(void) { amble_frame_def def; memset(&def, 0, sizeof def); def.size = sizeof def; def.highlight = -1; return def; }
typedef struct amble_draw_stats { int draw_calls; int meshes_uploaded; int64_t triangles; int body_draw_calls; } amble_draw_stats;
amble_renderer *amble_renderer_create(amble_error *error);
void amble_renderer_destroy(amble_renderer *renderer);
bool amble_renderer_set_player(amble_renderer *renderer, amble_player *player, amble_error *error);
bool amble_renderer_draw(amble_renderer *renderer, const amble_frame_def *frame, int width, int height, amble_error *error);
bool amble_renderer_capture(amble_renderer *renderer, const amble_frame_def *frame, amble_image *image, amble_error *error);
const amble_draw_stats *amble_renderer_stats(const amble_renderer *renderer);
typedef struct amble_offscreen amble_offscreen;
amble_offscreen *amble_offscreen_create(amble_error *error);
void amble_offscreen_destroy(amble_offscreen *offscreen);
