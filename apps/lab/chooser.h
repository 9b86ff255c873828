/* The dialog that asks for a file. */
#ifndef LAB_CHOOSER_H
#define LAB_CHOOSER_H

#include "../common/extensions.h"
#include "lab.h"

typedef struct FileKind {
    const char *label;
    const char *extensions; /* with spaces between; the first is the usual one */
    const char *ending;     /* of a name that is suggested, before its extension; or NULL */
    bool insists; /* a new file gets the extension after any other, or it would not open again */
} FileKind;

typedef struct Choice {
    Lab *lab;
    const FileKind *kind;
    Proceed open; /* for a file that is there; or else NULL, and the next is given */
    bool (*write)(Lab *lab, const char *path);
    Proceed then;         /* if `write` succeeds; or NULL */
    char *argument;       /* for `then`; the dialog frees it */
    const char *namesake; /* the file that a new one is named after; NULL for the scene's */
} Choice;

/* The caller frees it. NULL, with a message, for a file that is not on this computer. */
char *local_path(Lab *lab, GFile *file);

/* Returns at once; the choice is used when the user has answered. */
void choose_file(const char *title, Choice choice);

#endif
