# shellcheck shell=bash
# What the calibrations share.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# begin_calibration true|false: sets $scratch and $core, and if true starts a busy neighbour there.
begin_calibration() {
    scratch=$(mktemp -d)
    neighbour=
    trap 'rm -rf "$scratch"; [[ -z $neighbour ]] || kill "$neighbour"' EXIT
    core=$(awk '/^Cpus_allowed_list/ { print $NF }' /proc/self/status | grep -o '[0-9]*$')
    if $1; then
        taskset -c "$core" dd if=/dev/zero of=/dev/null bs=64M status=none &
        neighbour=$!
    fi
}
