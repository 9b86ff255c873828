#include "simplify.h"

enum {
    FACINGS = 6
};
static const float THIN_LIMB = 0.2f; /* of the largest; anything smaller may shrink to a point */
/* The mean of a cell's vertices would shrink the mesh, so the outermost weigh the most. */
static const float OUTWARD_BIAS = 16, LEAST_WEIGHT = 1e-12f;

/* The vertices that one bone moves most. Each has cells of its own, or two legs would be welded
 * together and a thin one would vanish. A rigid mesh is one limb. */
typedef struct Limb {
    Box bounds;
    int cells;
} Limb;

/* The vertices in one cell. */
typedef struct Cluster {
    vec3s place;
    float weight;
    int founder;         /* its first vertex, whose influences all of them take */
    guint made[FACINGS]; /* a vertex's index + 1 for each way that it faces, so edges stay sharp */
} Cluster;

typedef struct Clustering {
    const amble_mesh *mesh;
    GArray *clusters;
    guint *cluster_of; /* each vertex */
    guint *moved;      /* for each vertex of a painted mesh: its copy's index + 1 */
} Clustering;

static Limb *find_limbs(const amble_mesh *mesh, int cells) {
    int count = 1;
    for (int i = 0; i < mesh->size.vertices; i++)
        count = MAX(count, amb_mesh_main_entry(mesh, i) + 1);
    Limb *limbs = g_new0(Limb, count);
    for (int i = 0; i < count; i++)
        limbs[i].bounds = box_empty();
    float largest = FLT_MIN;
    for (int i = 0; i < mesh->size.vertices; i++) {
        Limb *limb = &limbs[amb_mesh_main_entry(mesh, i)];
        limb->bounds = box_with(limb->bounds, to_glm(mesh->vertices[i].position), 0);
        largest = fmaxf(largest, box_ball(limb->bounds).radius);
    }
    for (int i = 0; i < count; i++) {
        float share =
            box_is_empty(limbs[i].bounds) ? 0 : box_ball(limbs[i].bounds).radius / largest;
        limbs[i].cells =
            (int)glm_clamp(roundf((float)cells * share), share > THIN_LIMB ? 2 : 1, (float)cells);
    }
    return limbs;
}

static int cell_of(vec3s position, const Limb *limb) {
    int cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        float span = fmaxf(limb->bounds.high.raw[axis] - limb->bounds.low.raw[axis], FLT_MIN);
        float share = (position.raw[axis] - limb->bounds.low.raw[axis]) / span;
        cell = cell * limb->cells + MIN((int)(share * (float)limb->cells), limb->cells - 1);
    }
    return cell;
}

static int facing_of(vec3s normal) {
    int axis = largest_of(glms_vec3_abs(normal));
    return 2 * axis + (normal.raw[axis] < 0);
}

static void join_cluster(Cluster *cluster, vec3s position, Ball ball) {
    float out = glms_vec3_distance(position, ball.center) / fmaxf(ball.radius, FLT_MIN);
    float weight = powf(out, OUTWARD_BIAS) + LEAST_WEIGHT;
    cluster->weight += weight;
    cluster->place = glms_vec3_lerp(cluster->place, position, weight / cluster->weight);
}

static void find_clusters(Clustering *clustering, int cells) {
    const amble_mesh *mesh = clustering->mesh;
    Limb *limbs = find_limbs(mesh, cells);
    GHashTable *numbers = g_hash_table_new(NULL, NULL); /* from a cell to its cluster + 1 */
    for (int i = 0; i < mesh->size.vertices; i++) {
        int entry = amb_mesh_main_entry(mesh, i);
        vec3s position = to_glm(mesh->vertices[i].position);
        void *key =
            GINT_TO_POINTER(entry * cells * cells * cells + cell_of(position, &limbs[entry]));
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
        if (!number) {
            Cluster cluster = {.founder = i};
            number = g_array_append_val(clustering->clusters, cluster)->len;
            g_hash_table_insert(numbers, key, GUINT_TO_POINTER(number));
        }
        clustering->cluster_of[i] = number - 1;
        join_cluster(&g_array_index(clustering->clusters, Cluster, number - 1), position,
                     box_ball(limbs[entry].bounds));
    }
    g_hash_table_unref(numbers);
    g_free(limbs);
}

static Cluster *cluster_at(const Clustering *clustering, uint32_t vertex) {
    return &g_array_index(clustering->clusters, Cluster, clustering->cluster_of[vertex]);
}

/* A painted mesh's corners move but stay apart, so that none looks across its texture's seams. */
static uint32_t add_corner(const Clustering *clustering, uint32_t original, vec3s normal,
                           GArray *vertices) {
    Cluster *cluster = cluster_at(clustering, original);
    bool painted = clustering->mesh->uvs || clustering->mesh->colors;
    guint *slot = painted ? &clustering->moved[original] : &cluster->made[facing_of(normal)];
    if (!*slot) {
        MeshVertex vertex = g_array_index(vertices, MeshVertex, original);
        vertex.position = cluster->place;
        vertex.influence = g_array_index(vertices, MeshVertex, cluster->founder).influence;
        if (!painted)
            vertex.normal = GLMS_VEC3_ZERO;
        *slot = g_array_append_val(vertices, vertex)->len;
    }
    MeshVertex *vertex = &g_array_index(vertices, MeshVertex, *slot - 1);
    if (!painted)
        vertex->normal = glms_vec3_add(vertex->normal, normal);
    return *slot - 1;
}

void amb_mesh_simplify(const amble_mesh *mesh, int cells, GArray *vertices, GArray *indices) {
    Clustering clustering = {.mesh = mesh,
                             .clusters = g_array_new(false, false, sizeof(Cluster)),
                             .cluster_of = g_new(guint, mesh->size.vertices),
                             .moved = g_new0(guint, mesh->size.vertices)};
    find_clusters(&clustering, cells);
    for (int i = 0; i + 2 < mesh->size.indices; i += 3) {
        const uint32_t *corners = &mesh->indices[i];
        const Cluster *a = cluster_at(&clustering, corners[0]);
        const Cluster *b = cluster_at(&clustering, corners[1]);
        const Cluster *c = cluster_at(&clustering, corners[2]);
        if (a == b || b == c || c == a)
            continue;
        vec3s normal =
            glms_vec3_cross(glms_vec3_sub(b->place, a->place), glms_vec3_sub(c->place, a->place));
        for (int k = 0; k < 3; k++) {
            uint32_t index = add_corner(&clustering, corners[k], normal, vertices);
            g_array_append_val(indices, index);
        }
    }
    g_array_unref(clustering.clusters);
    g_free(clustering.cluster_of);
    g_free(clustering.moved);
}
