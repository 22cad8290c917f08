#include "bench/cluster/merge.h"
#include "bench/commands/command.h"

bool pl_command_merge(pl_invocation *call, pl_error *error) {
    const char *out = pl_last_text(&call->flags.of[PL_OPTION_OUT]);
    if (!pl_operand(call))
        return pl_fail(error, PL_BAD_INPUT,
                       "merge needs the shards' folders, as 'bench --shard' saves them");
    if (!out)
        return pl_fail(error, PL_BAD_INPUT, "merge needs --out, the folder for the whole run");
    return pl_merge(call->operands.items, call->operands.count, out, call->command_line, error);
}
