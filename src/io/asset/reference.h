/* Finds the files that a model names. Nothing is ever fetched. */
#ifndef AMBLE_IO_ASSET_REFERENCE_H
#define AMBLE_IO_ASSET_REFERENCE_H

/* The path of what has this name in a folder, or else has it in another case; or NULL. */
char *amb_find_entry(const char *folder, const char *name);

/* The file that `reference` means, seen from the file `from`, or NULL. It may have backslashes,
 * percent-escapes or the wrong case. The caller frees it. */
char *amb_find_reference(const char *from, const char *reference);
/* The same, but a path from its author's computer is also looked for beside the model. */
char *amb_find_picture(const char *from, const char *reference);

#endif
