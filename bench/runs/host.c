#include "bench/runs/host.h"

#include <sys/utsname.h>
#include <unistd.h>

#include "bench/system/files.h"
#include "bench/system/machine.h"
#include "bench/system/text.h"
#include "solvers/isa.h"

enum { PROPERTY_BYTES = 128 };

static bool read_cpu_property(int cpu, const char *folder, const char *name,
                              char value[PROPERTY_BYTES]) {
    const char *path = pl_text("/sys/devices/system/cpu/cpu%d/%s/%s", cpu, folder, name);
    return pl_read_property(path, "", value, PROPERTY_BYTES);
}

static json_t *caches_of(int cpu) {
    json_t *caches = json_array();
    for (int index = 0;; index++) {
        char folder[32], level[PROPERTY_BYTES], type[PROPERTY_BYTES], kib[PROPERTY_BYTES];
        snprintf(folder, sizeof folder, "cache/index%d", index);
        if (!read_cpu_property(cpu, folder, "level", level) ||
            !read_cpu_property(cpu, folder, "type", type) ||
            !read_cpu_property(cpu, folder, "size", kib))
            return caches;
        json_array_append_new(caches,
                              json_pack("{s:I, s:s, s:I}", "level", strtoll(level, NULL, 10),
                                        "type", type, "bytes", strtoll(kib, NULL, 10) * 1024));
    }
}

json_t *pl_describe_machine(int cpu) {
    struct utsname system = {0};
    uname(&system);
    char model[PROPERTY_BYTES], governor[PROPERTY_BYTES];
    bool named = pl_read_property("/proc/cpuinfo", "model name", model, sizeof model);
    bool governed = read_cpu_property(cpu, "cpufreq", "scaling_governor", governor);
    json_t *isas = json_array();
    for (pl_isa isa = 0; isa < PL_ISA_COUNT; isa++)
        if (pl_isa_available(isa)) json_array_append_new(isas, json_string(pl_isa_name(isa)));
    return json_pack("{s:o, s:o, s:s, s:o, s:I, s:o, s:o, s:I, s:s?}", "host",
                     pl_json_text(system.nodename), "kernel", pl_json_text(system.release),
                     "architecture", system.machine, "cpu",
                     pl_json_text(named ? model : system.machine), "cores",
                     (json_int_t)sysconf(_SC_NPROCESSORS_ONLN), "isas", isas, "caches",
                     caches_of(cpu), "memory_bytes", (json_int_t)pl_machine_memory_bytes(),
                     "governor", governed ? governor : NULL);
}

const char *pl_machine_kind(const json_t *machine) {
    const char *cpu = json_string_value(json_object_get(machine, "cpu")),
               *architecture = json_string_value(json_object_get(machine, "architecture"));
    long long cores = json_integer_value(json_object_get(machine, "cores"));
    return !cpu ? ""
                : pl_printable(pl_text("%.160s / %.40s / %lld core%s", cpu,
                                       architecture ? architecture : "?", cores,
                                       cores == 1 ? "" : "s"));
}
