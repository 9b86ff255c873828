#include "processes.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static bool signal_on(int line) {
    return write(line, "", 1) == 1;
}

static bool wait_on(int line) {
    char byte;
    return read(line, &byte, 1) == 1;
}

/* It takes a turn for each signal, and ends when the line does. */
static _Noreturn void serve(CrowdDef def, int line) {
    Crowd *crowd = warm_crowd(def);
    while (signal_on(line) && wait_on(line))
        walk(crowd, TICKS_PER_TURN);
    _exit(0);
}

static void wait_on_all(const Processes *processes) {
    for (int i = 0; i < PROCESSES; i++)
        need(wait_on(processes->lines[i]), &(amble_error){AMBLE_SYSTEM, "a process ended early"});
}

Processes processes_start(CrowdDef def) {
    def.count /= PROCESSES;
    Processes processes = {.walkers = def.count * PROCESSES};
    fflush(stdout);
    for (int i = 0; i < PROCESSES; i++) {
        int ends[2];
        need(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, NULL);
        processes.lines[i] = ends[0];
        processes.ids[i] = fork();
        need(processes.ids[i] >= 0, NULL);
        if (processes.ids[i] == 0) {
            for (int line = 0; line <= i; line++)
                close(processes.lines[line]);
            serve(def, ends[1]);
        }
        close(ends[1]);
    }
    wait_on_all(&processes);
    return processes;
}

static double take_turn(void *subject) {
    const Processes *processes = subject;
    double start = wall_ns();
    for (int i = 0; i < PROCESSES; i++)
        need(signal_on(processes->lines[i]), NULL);
    wait_on_all(processes);
    return (wall_ns() - start) / TICKS_PER_TURN / processes->walkers;
}

Runner processes_on_wall_clock(Processes *processes) {
    return (Runner){take_turn, processes};
}

void processes_stop(const Processes *processes) {
    for (int i = 0; i < PROCESSES; i++) {
        close(processes->lines[i]);
        waitpid(processes->ids[i], NULL, 0);
    }
}
