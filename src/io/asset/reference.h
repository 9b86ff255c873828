/* Finds the files that a model names. Nothing is ever fetched. */
#ifndef AMBLE_IO_ASSET_REFERENCE_H
#define AMBLE_IO_ASSET_REFERENCE_H

/* Where these names lead from a folder, one inside another, in this case or another; or NULL. */
char *amb_find_entries(const char *folder, char *const *names);
/* What follows its last slash or backslash. */
const char *amb_last_name(const char *path);

/* The file that `reference` means, seen from the file `from`, or NULL. It may have backslashes,
 * percent-escapes or the wrong case. The caller frees it. */
char *amb_find_reference(const char *from, const char *reference);
/* The same, but a path from its author's computer is also looked for beside the model. */
char *amb_find_picture(const char *from, const char *reference);

#endif
