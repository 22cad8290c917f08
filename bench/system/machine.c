#include "bench/system/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bench/system/files.h"

double pl_now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A container's limit is on the topmost control group, and Slurm's on one further down. */
static uint64_t within_limits(uint64_t least, const char *root, char *group, const char *name) {
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        char text[32];
        *end = '\0';
        pl_read_property(pl_text("%s%s/%s", root, group, name), "", text, sizeof text);
        uint64_t limit = strtoull(text, NULL, 10);
        if (limit > 0 && limit < least) least = limit;
    }
    return least;
}

uint64_t pl_machine_memory_bytes(void) {
    uint64_t least = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    FILE *groups = fopen("/proc/self/cgroup", "re");
    for (char line[PATH_MAX], *first_version; groups && fgets(line, sizeof line, groups);) {
        if (strncmp(line, "0::", 3) == 0)
            least = within_limits(least, "/sys/fs/cgroup", line + 3, "memory.max");
        else if ((first_version = strstr(line, ":memory:")))
            least = within_limits(least, "/sys/fs/cgroup/memory",
                                  first_version + strlen(":memory:"), "memory.limit_in_bytes");
    }
    if (groups) fclose(groups);
    return least;
}

static cpu_set_t first_cores;

void pl_unpin(void) {
    if (CPU_COUNT(&first_cores) > 0) sched_setaffinity(0, sizeof first_cores, &first_cores);
}

bool pl_pin_to_cpus(const cpu_set_t *cpus, pl_error *error) {
    if (CPU_COUNT(&first_cores) == 0) sched_getaffinity(0, sizeof first_cores, &first_cores);
    cpu_set_t got;
    CPU_ZERO(&got);
    if (sched_setaffinity(0, sizeof *cpus, cpus) == 0) sched_getaffinity(0, sizeof got, &got);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, cpus) && !CPU_ISSET(cpu, &got))
            return pl_fail(error, PL_CANNOT_RUN,
                           "cannot run on core %zu: there is no such core for this process", cpu);
    return true;
}

bool pl_pin_to_core(int core) {
    pl_error unreported;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)core, &one);
    return pl_pin_to_cpus(&one, &unreported);
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

double pl_cpu_seconds(const struct rusage *usage) {
    return seconds_of(usage->ru_utime) + seconds_of(usage->ru_stime);
}

double pl_first_thread_seconds(pid_t process) {
    char path[64], ns[64];
    snprintf(path, sizeof path, "/proc/%d/schedstat", (int)process);
    return pl_read_property(path, "", ns, sizeof ns) ? strtod(ns, NULL) / 1e9 : 0;
}

/* The process's clock takes in threads that have ended. The first thread's is read after it, and
 * so is never behind. */
bool pl_has_used_threads(pid_t process) {
    static const double SLACK_SECONDS = 20e-6;
    clockid_t clock;
    struct timespec all;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &all) != 0) return false;
    double first = pl_first_thread_seconds(process);
    return first > 0 && (double)all.tv_sec + (double)all.tv_nsec / 1e9 > first + SLACK_SECONDS;
}

pl_memory_use pl_private_memory(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", (int)process);
    unsigned long long total_peak = 0, present = 0, mapped = 0;
    FILE *status = fopen(path, "re");
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        const char *colon = strchr(line, ':');
        unsigned long long kib = colon ? strtoull(colon + 1, NULL, 10) : 0;
        if (strncmp(line, "VmHWM", strlen("VmHWM")) == 0)
            total_peak = kib;
        else if (strncmp(line, "RssAnon", strlen("RssAnon")) == 0)
            present = kib;
        else if (strncmp(line, "Rss", strlen("Rss")) == 0)
            mapped += kib;
    }
    if (status) fclose(status);
    /* The kernel keeps only a peak of the total. Mapped pages are never dropped in a worker's short
     * life, so taking off their present number leaves the private peak. */
    uint64_t peak = total_peak > mapped + present ? total_peak - mapped : present;
    return (pl_memory_use){present * 1024, peak * 1024};
}

uint64_t pl_own_memory_bytes(void) {
    return pl_private_memory(getpid()).present_bytes;
}

void pl_forget_peak_memory(void) {
    FILE *file = fopen("/proc/self/clear_refs", "we");
    if (!file) return;
    fputs("5", file);
    fclose(file);
}
