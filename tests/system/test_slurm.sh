#!/bin/bash
# `submit` against a real Slurm of one node, with one job cancelled midway.
#
# The daemons live in namespaces of their own. There the only network is loopback, and every process
# ends when this script does.
if [[ ${1-} != --inside ]]; then
    PATH=$PATH:/usr/sbin
    apart=(unshare --net --uts --pid --mount-proc --kill-child)
    for tool in slurmctld slurmd sbatch munged ip; do
        command -v "$tool" >/dev/null || { echo "SKIPPED: $tool is not installed" >&2 && exit 77; }
    done
    "${apart[@]}" true || { echo "SKIPPED: this needs root, and namespaces" >&2 && exit 77; }
    exec "${apart[@]}" "$0" --inside
fi
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

# await WHAT COMMAND...
await() {
    local deadline=$((SECONDS + 300))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "still waiting for $1:"$'\n'"$(squeue; tail ./*.log ./*/slurm/*.log)"
        sleep 0.1
    done
}

node_is_idle() {
    [[ $(sinfo --noheader --format=%t) == idle ]]
}

queue_is_empty() {
    local jobs
    jobs=$(squeue --noheader) && [[ -z $jobs ]]
}

# Before the folder goes, since the daemons write to it.
stop_slurm() {
    local daemons
    mapfile -t daemons < <(jobs -p)
    kill -KILL "${daemons[@]}" || true
    wait 2>/dev/null
    rm -rf --one-file-system "$scratch"
}

start_slurm() {
    trap stop_slurm EXIT
    hostname localhost
    ip link set lo up
    # Slurm's look-ups give no IPv4 address while 127.0.0.1 is the only one.
    ip address add 127.0.0.2/8 dev lo
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}"
    export SLURM_CONF=$scratch/slurm.conf
    mkdir state spool
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=quiet Nodes=localhost State=UP
END
    (umask 077 && head -c 128 /dev/urandom >munge.key)
    chmod 755 "$scratch"
    munged --foreground --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
        --pid-file="$scratch/munged.pid" --seed-file="$scratch/munged.seed" >munged.log 2>&1 &
    await munged test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D -N localhost >slurmd.log 2>&1 &
    await "the node" node_is_idle
}

# The partition is not a default one, so no job runs unless the option reaches sbatch.
run="my 100%a run"
submit=("$PUZZLELAB" submit --puzzle snakes --size "2,3,4,5,6,7,8,9,10" --solver "wave,auto"
    --count 2 --budget 2 --shards 3 --out "$run")
for_sbatch=(-- --partition=quiet --time=10)

step "start Slurm"
start_slurm
same "$(ip -oneline link show up | cut -d: -f2)" " lo"

step "what sbatch refuses is shown"
expect 3 "invalid partition" "$PUZZLELAB" submit --shards 2 --out refused -- --partition=none

step "submit, and submit again while all is queued"
job=$("${submit[@]}" "${for_sbatch[@]}" | sed -n 's/^Job \([0-9]*\) runs shards 1-3 of 3[.]$/\1/p')
[[ $job ]] || fail "submit named no job"
expect 0 "Still in the queue: " "${submit[@]}" "${for_sbatch[@]}"

step "cancel shard 2 after its first case"
await "a case of shard 2" grep -q auto "$run/shards/2/summary.csv.part"
same "$(squeue --noheader --states=running --format='%K %C')" "2 4"
scancel "${job}_2"
await "the jobs" queue_is_empty
expect 0 "shard 2/3 in $PWD/$run/shards/2 is incomplete" cat "$run/slurm/merge.log"
expect 0 "[1/3" cat "$run/slurm/shard-2.log"
expect 2 "is not a whole run" "$PUZZLELAB" export "$run" --format gbench
cp -r "$run/shards" before

step "submit again"
expect 0 "runs shard 2 of 3" "${submit[@]}" --wait "${for_sbatch[@]}"
expect 0 "Merged 3 shards" cat "$run/slurm/merge.log"
quietly diff -r before/1 "$run/shards/1"
quietly diff -r before/3 "$run/shards/3"
same "$(grep -cvFxf "$run/summary.csv" <(cat before/*/summary.csv*))" 0
same "$(tail -n +2 "$run/summary.csv" | cut -d, -f3 | xargs)" "2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10"
quietly "$PUZZLELAB" export "$run" --format gbench
expect 0 "is complete" "${submit[@]}" "${for_sbatch[@]}"
