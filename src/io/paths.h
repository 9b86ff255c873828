/* The names of files. The caller frees any text that these give. */
#ifndef AMBLE_IO_PATHS_H
#define AMBLE_IO_PATHS_H

#include <stdbool.h>

/* In any case; the extension comes with its dot. */
bool amb_has_extension(const char *path, const char *extension);
/* The same for a list that ends with NULL. */
bool amb_has_any_extension(const char *path, const char *const *extensions);
/* The file's name, less its folder and extension, as valid UTF-8. */
char *amb_stem_of(const char *path);

/* With links followed; NULL if it is NULL, or leads nowhere. */
char *amb_real_path(const char *path);
/* With links followed where it exists, since that is how the system takes a step up. */
char *amb_real_folder_of(const char *path);
/* The file's own name, in that folder. */
char *amb_in_real_folder(const char *path);
/* How a file in such a folder names another: relative if it is near, and else absolute. */
char *amb_path_from(const char *folder, const char *path);

#endif
