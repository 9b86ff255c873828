#include "io/urdf/slips.h"

#include "io/spelling.h"

typedef struct Vocabulary {
    const char *element;
    const char *attributes, *children; /* with spaces between */
} Vocabulary;

/* The names that amble reads, and whose absence is no error. */
static const Vocabulary VOCABULARIES[] = {
    {"robot", "", "link joint material"},
    {"link", "", "inertial visual collision"},
    {"joint", "", "origin parent child axis limit mimic"},
    {"inertial", "", "origin mass"},
    {"visual", "", "origin geometry material"},
    {"collision", "", "origin geometry"},
    {"material", "", "color"},
    {"geometry", "", "mesh"},
    {"origin", "xyz rpy quat_xyzw", ""},
    {"axis", "xyz", ""},
    {"limit", "lower upper velocity", ""},
    {"mimic", "multiplier offset", ""},
    {"mesh", "scale", ""},
    {"color", "rgba", ""},
};

static const Vocabulary *vocabulary_of(const Element *element) {
    for (size_t i = 0; i < G_N_ELEMENTS(VOCABULARIES); i++)
        if (g_str_equal(element->name, VOCABULARIES[i].element))
            return &VOCABULARIES[i];
    return NULL;
}

/* Warns if the name is near one of those known, and tells whether it is one. */
static bool check_name(Asset *asset, const Element *element, const char *name, const char *known) {
    g_auto(GStrv) words = g_strsplit(known, " ", -1);
    if (g_strv_contains((const char *const *)words, name))
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char **word = words; *word; word++)
        g_ptr_array_add(names, *word);
    const char *meant = amb_nearest_name(names, name);
    if (meant)
        amb_asset_warn(asset, "line %d: \"%s\" is ignored; did you mean \"%s\"?", element->line,
                       name, meant);
    return false;
}

void amb_warn_of_slips(Asset *asset, const Element *element) {
    const Vocabulary *known = vocabulary_of(element);
    if (!known)
        return;
    for (char **attribute = element->attributes; *attribute; attribute += 2)
        check_name(asset, element, *attribute, known->attributes);
    for (const Element *child = element->first; child; child = child->next)
        if (check_name(asset, child, child->name, known->children))
            amb_warn_of_slips(asset, child);
}
