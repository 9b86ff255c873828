/* Times reading elevation files as ground against GDAL's reading them into an array. Each read has
 * a process of its own, which gives its peak memory too. */
#include "measure.h"

#include <amble/io.h>
#include <gdal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PAIRS = 5
};

typedef struct {
    double seconds, megabytes;
} Cost;

static bool read_as_ground(const char *path) {
    amble_error error;
    amble_ground *ground = amble_read_ground(path, NULL, &error);
    if (!ground)
        fprintf(stderr, "load-cost: %s\n", error.message);
    amble_ground_destroy(ground);
    return ground;
}

static bool read_as_array(const char *path) {
    GDALDatasetH file = GDALOpen(path, GA_ReadOnly);
    if (!file)
        return false;
    int columns = GDALGetRasterXSize(file), rows = GDALGetRasterYSize(file);
    float *values = malloc((size_t)columns * rows * sizeof *values);
    bool read = values && GDALRasterIO(GDALGetRasterBand(file, 1), GF_Read, 0, 0, columns, rows,
                                       values, columns, rows, GDT_Float32, 0, 0) == CE_None;
    free(values);
    GDALClose(file);
    return read;
}

static bool measure(bool (*read_file)(const char *path), const char *path, Cost *cost) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    pid_t child = fork();
    if (child == 0) {
        double start = process_ns();
        bool done = read_file(path);
        double seconds = (process_ns() - start) * 1e-9;
        _exit(done && write(ends[1], &seconds, sizeof seconds) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    close(ends[1]);
    struct rusage usage = {0};
    bool measured = read(ends[0], &cost->seconds, sizeof cost->seconds) > 0 &&
                    wait4(child, NULL, 0, &usage) == child;
    close(ends[0]);
    cost->megabytes = (double)usage.ru_maxrss / 1024;
    return measured;
}

static double median(double *values) {
    return spread_of(values, PAIRS).median;
}

static bool race(const char *path) {
    double own[PAIRS], gdal[PAIRS], ratios[PAIRS];
    Cost ground, array;
    for (int pair = 0; pair < PAIRS; pair++) {
        if (!measure(read_as_ground, path, &ground) || !measure(read_as_array, path, &array))
            return false;
        own[pair] = ground.seconds;
        gdal[pair] = array.seconds;
        ratios[pair] = ground.seconds / array.seconds;
    }
    printf("%7.3f %7.3f %6.2f %8.0f  %s\n", median(own), median(gdal), median(ratios),
           ground.megabytes, path);
    return true;
}

int main(int count, char **arguments) {
    if (count < 2) {
        fputs("usage: load-cost FILE...\n", stderr);
        return 2;
    }
    GDALAllRegister();
    puts("amble s  GDAL s  ratio  peak MB");
    for (int i = 1; i < count; i++)
        if (!race(arguments[i]))
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
