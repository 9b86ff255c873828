/* The dialog that asks for a file. */
#ifndef LAB_CHOOSER_H
#define LAB_CHOOSER_H

#include "lab.h"

typedef struct FileKind {
    const char *label;
    const char *extensions; /* with spaces between; the first is the usual one */
    const char *ending;     /* of a name that is suggested, before its extension; or NULL */
} FileKind;

typedef struct Choice {
    Lab *lab;
    const FileKind *kind;
    bool (*use)(Lab *lab, const char *path);
    Proceed then;         /* if `use` succeeds; or NULL */
    char *argument;       /* for `then`; the dialog frees it */
    const char *namesake; /* the file that a new one is named after; NULL for the scene's */
} Choice;

/* Returns at once; the choice is used when the user has answered. */
void choose_file(const char *title, GtkFileChooserAction action, Choice choice);

#endif
