#include "bench/build/library.h"

#include <dlfcn.h>

void *pl_open_library(const char *library, pl_error *error) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (!handle) pl_error_set(error, PL_BAD_INPUT, "cannot be loaded: %s", dlerror());
    return handle;
}

const pl_plugin *pl_open_plugin(const char *library, pl_error *error) {
    void *handle = pl_open_library(library, error);
    if (!handle) return NULL;
    const pl_plugin *plugin = dlsym(handle, "puzzlelab_plugin");
    if (plugin && plugin->version == PL_PLUGIN_VERSION) return plugin;
    if (plugin)
        pl_error_set(error, PL_BAD_INPUT,
                     "it was built for plug-in version %u, but this puzzlelab takes version %d; "
                     "build it again with this release's puzzlelab_plugin.h",
                     plugin->version, PL_PLUGIN_VERSION);
    else
        pl_error_set(error, PL_BAD_INPUT,
                     "it is not a plug-in: it lacks the PL_EXPORT_PLUGIN of puzzlelab_plugin.h");
    return NULL;
}
