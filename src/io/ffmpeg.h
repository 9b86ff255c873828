/* One run of the `ffmpeg` on the PATH, started without a shell. */
#ifndef AMBLE_IO_FFMPEG_H
#define AMBLE_IO_FFMPEG_H

#include <amble/amble.h>

typedef struct Ffmpeg Ffmpeg;

/* `options` are split at spaces, and each word FILE stands for the next of `files`. Those are
 * absolute paths, which reach ffmpeg whole and cannot be taken for an option or a protocol. */
Ffmpeg *amb_ffmpeg_start(const char *options, const char *const *files, amble_error *error);
/* Sends bytes to its standard input. */
bool amb_ffmpeg_feed(Ffmpeg *ffmpeg, const uint8_t *data, size_t size, amble_error *error);
/* Ends its input and waits for it. A failure quotes what it said. */
bool amb_ffmpeg_wait(Ffmpeg *ffmpeg, amble_error *error);
/* Stops it if it still runs. */
void amb_ffmpeg_free(Ffmpeg *ffmpeg);

#endif
