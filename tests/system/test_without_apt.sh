#!/usr/bin/env bash
# Where there is no apt, the README's two commands say what to install.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

copy_project lab
mkdir few
for tool in bash awk cat dirname mkdir nproc; do
    ln -s "$(command -v "$tool")" few/
done
for script in quickstart:python3-matplotlib test:libcmocka-dev; do
    said=$(PATH=$scratch/few "lab/scripts/${script%:*}" 2>&1) && status=0 || status=$?
    same "$status" 3
    [[ ${said##*$'\n'} == *"no apt"*cmake*libbenchmark-dev*"${script#*:}"* ]] ||
        fail "the last line should name the packages:"$'\n'"$said"
done
