#include "bench/cluster/numbers.h"

pl_shard_list pl_list_shards(const pl_shard_numbers *set) {
    pl_shard_list list = {0};
    size_t used = 0;
    for (int number = 1; number <= PL_MOST_SHARDS; number++) {
        if (!set->has[number]) continue;
        bool follows = set->has[number - 1],
             leads = number < PL_MOST_SHARDS && set->has[number + 1];
        const char *mark = follows ? "-" : list.count ? "," : "";
        if (!follows || !leads)
            used +=
                (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%d", mark, number);
        list.count++;
    }
    return list;
}
