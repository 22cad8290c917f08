#include "bench/system/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <math.h>
#include <pthread.h>
#include <seccomp.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "bench/system/machine.h"
#include "support/array.h"

#define CALL(name) SCMP_SYS(name)

static const int HARMLESS[] = {
    /* Descriptors. None is open for writing but the program's own pipes. */
    CALL(read), CALL(readv), CALL(pread64), CALL(preadv), CALL(write), CALL(writev), CALL(lseek),
    CALL(sendfile), CALL(splice), CALL(copy_file_range), CALL(fadvise64), CALL(close),
    CALL(close_range), CALL(dup), CALL(dup2), CALL(dup3), CALL(pipe), CALL(pipe2),
    /* Looking at files. */
    CALL(stat), CALL(lstat), CALL(fstat), CALL(newfstatat), CALL(statx), CALL(statfs),
    CALL(fstatfs), CALL(access), CALL(faccessat), CALL(faccessat2), CALL(readlink),
    CALL(readlinkat), CALL(getdents64), CALL(getxattr), CALL(lgetxattr), CALL(getcwd), CALL(chdir),
    CALL(fchdir), CALL(umask),
    /* Memory. */
    CALL(brk), CALL(mmap), CALL(munmap), CALL(mremap), CALL(mprotect), CALL(madvise),
    /* Its own processes and signals. */
    CALL(fork), CALL(vfork), CALL(execve), CALL(wait4), CALL(waitid), CALL(exit), CALL(arch_prctl),
    CALL(set_tid_address), CALL(set_robust_list), CALL(rseq), CALL(prlimit64), CALL(rt_sigaction),
    CALL(rt_sigprocmask), CALL(rt_sigreturn), CALL(sigaltstack), CALL(tgkill),
    /* Questions. */
    CALL(getpid), CALL(getppid), CALL(gettid), CALL(getpgrp), CALL(getuid), CALL(geteuid),
    CALL(getgid), CALL(getegid), CALL(getgroups), CALL(getpeername), CALL(getrlimit),
    CALL(getrusage), CALL(getrandom), CALL(times), CALL(time), CALL(gettimeofday),
    CALL(clock_gettime), CALL(clock_getres), CALL(sysinfo), CALL(uname)};

enum { WRITING = O_ACCMODE | O_CREAT | O_TRUNC };

/* Harmless if one argument, under a mask, has this value. */
static const struct {
    int call;
    unsigned argument;
    uint32_t mask, value;
} HARMLESS_IF[] = {
    {CALL(open), 1, WRITING, O_RDONLY},
    {CALL(openat), 2, WRITING, O_RDONLY},
    {CALL(clone), 0, CLONE_THREAD, 0},
    {CALL(poll), 2, UINT32_MAX, 0},
    {CALL(futex), 1, UINT32_MAX, FUTEX_WAKE_PRIVATE},
    {CALL(prctl), 0, UINT32_MAX, PR_CAPBSET_READ},
    {CALL(ioctl), 1, UINT32_MAX, TCGETS},
    {CALL(ioctl), 1, UINT32_MAX, TIOCGWINSZ},
    {CALL(ioctl), 1, UINT32_MAX, TIOCGPGRP},
    {CALL(ioctl), 1, UINT32_MAX, FIOCLEX},
    {CALL(fcntl), 1, UINT32_MAX, F_DUPFD},
    {CALL(fcntl), 1, UINT32_MAX, F_DUPFD_CLOEXEC},
    {CALL(fcntl), 1, UINT32_MAX, F_GETFD},
    {CALL(fcntl), 1, UINT32_MAX, F_SETFD},
    {CALL(fcntl), 1, UINT32_MAX, F_GETFL},
    {CALL(fcntl), 1, UINT32_MAX, F_SETFL},
};

/* Files that may be opened for writing. bash opens the last as it starts. */
static const char *const SINKS[] = {"/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty"};

static struct {
    sem_t ready;
    int listener;
    cpu_set_t cores; /* that the program would have had */
    void (*refuse)(void);
    atomic_long let_through;
    _Atomic double busiest_seconds;
} watch;

static bool opens_a_sink(int memory, uint64_t address) {
    char path[16] = "";
    if (pread(memory, path, sizeof path - 1, (off_t)address) <= 0) return false;
    for (size_t i = 0; i < PL_LENGTH(SINKS); i++)
        if (strcmp(path, SINKS[i]) == 0) return true;
    return false;
}

/* A program that saw one core would not start the threads that it starts for its users. */
static bool tell_cores(int memory, const struct seccomp_data *call, __s64 *result) {
    size_t bytes = call->args[1] < sizeof watch.cores ? call->args[1] : sizeof watch.cores;
    *result = pwrite(memory, &watch.cores, bytes, (off_t)call->args[2]);
    return *result > 0;
}

static bool answer(const struct seccomp_notif *held, struct seccomp_notif_resp *response) {
    const struct seccomp_data *call = &held->data;
    if (call->arch != seccomp_arch_native()) return false;
    *response = (struct seccomp_notif_resp){held->id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    if (call->nr == CALL(exit_group)) {
        watch.busiest_seconds =
            fmax(watch.busiest_seconds, pl_first_thread_seconds((pid_t)held->pid));
        return true;
    }
    char path[32];
    snprintf(path, sizeof path, "/proc/%u/mem", held->pid);
    int memory = open(path, O_RDWR | O_CLOEXEC);
    bool harmless = false;
    if (call->nr == CALL(sched_getaffinity)) {
        response->flags = 0;
        harmless = tell_cores(memory, call, &response->val);
    } else if (call->nr == CALL(open) || call->nr == CALL(openat)) {
        harmless = opens_a_sink(memory, call->args[call->nr == CALL(openat)]);
    }
    if (memory >= 0) close(memory);
    return harmless;
}

/* A signal can interrupt a held call, even one that ends a process. Receiving or answering it then
 * fails, and so the run is refused, and not taken for a crash. */
static void *supervise(void *unused) {
    while (sem_wait(&watch.ready) != 0) continue;
    for (;;) {
        struct seccomp_notif held = {0};
        struct seccomp_notif_resp response;
        if (seccomp_notify_receive(watch.listener, &held) != 0 || !answer(&held, &response)) break;
        watch.let_through++;
        if (seccomp_notify_respond(watch.listener, &response) != 0) break;
    }
    watch.refuse();
    return unused;
}

static bool add_rules(scmp_filter_ctx filter) {
    /* Or some kernels slow the program with a defence against speculation. */
    bool ok = seccomp_attr_set(filter, SCMP_FLTATR_CTL_SSB, 1) == 0;
    /* Its flags are out of a filter's sight. The C library then calls clone. */
    ok &= seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), CALL(clone3), 0) == 0;
    for (size_t i = 0; i < PL_LENGTH(HARMLESS); i++)
        ok &= seccomp_rule_add(filter, SCMP_ACT_ALLOW, HARMLESS[i], 0) == 0;
    for (size_t i = 0; i < PL_LENGTH(HARMLESS_IF); i++) {
        struct scmp_arg_cmp test = {HARMLESS_IF[i].argument, SCMP_CMP_MASKED_EQ,
                                    HARMLESS_IF[i].mask, HARMLESS_IF[i].value};
        ok &= seccomp_rule_add(filter, SCMP_ACT_ALLOW, HARMLESS_IF[i].call, 1, test) == 0;
    }
    return ok;
}

bool pl_guard(int core, void (*refuse)(void)) {
    watch.refuse = refuse;
    pthread_t supervisor;
    bool ok = sched_getaffinity(0, sizeof watch.cores, &watch.cores) == 0 &&
              sem_init(&watch.ready, 0, 0) == 0 && pl_pin_to_core(core) &&
              pthread_create(&supervisor, NULL, supervise, NULL) == 0;
    scmp_filter_ctx filter = ok ? seccomp_init(SCMP_ACT_NOTIFY) : NULL;
    if (!filter) return false;
    ok = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_NOTIFY) == 0 &&
         add_rules(filter) && seccomp_load(filter) == 0;
    watch.listener = ok ? seccomp_notify_fd(filter) : -1;
    seccomp_release(filter);
    return watch.listener >= 0 && sem_post(&watch.ready) == 0;
}

long pl_calls_let_through(void) {
    return watch.let_through;
}

double pl_busiest_guarded_seconds(void) {
    return watch.busiest_seconds;
}
