#!/usr/bin/env bash
# What the Debian package holds and asks for. test_bare.sh installs it, which needs root.
# shellcheck source=tests/system/support.sh
source "$(dirname "$0")/support.sh"

command -v dpkg-shlibdeps >/dev/null || skip "dpkg-shlibdeps is not installed"
(umask 077 && quietly cpack --config "$(dirname "$PUZZLELAB")/CPackConfig.cmake" -B packed)
package=$(echo packed/puzzlelab_*.deb)
same "$(dpkg-deb --field "$package" Version)" "$("$PUZZLELAB" --version | cut -d' ' -f2)"

step "all is root's, for all to read"
same "$(dpkg-deb --contents "$package" | grep -vE '^(drwxr-xr-x|-rw.r-.r-.) root/root' || true)" ""
dpkg-deb --extract "$package" root
quietly ls root/usr/{include/puzzlelab.h,share/man/man1/puzzlelab.1.gz,share/bash-completion/completions/puzzlelab}

step "it depends on each library that the program loads"
depends=$(dpkg-deb --field "$package" Depends | sed 's/ ([^)]*)//g; s/, /\n/g')
libraries=$(readelf --dynamic root/usr/bin/puzzlelab | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p')
[[ $libraries == *libbenchmark* ]] || fail "cannot tell which libraries the program loads"
for library in $libraries; do
    dpkg-query --search "*/$library" | cut -d: -f1 | grep -xF "$depends" >/dev/null ||
        fail "no dependency brings $library"
done
quietly grep -x python3-matplotlib <<<"$depends"
quietly grep -x libbenchmark-dev <<<"$depends"
expect 1 "" grep -E 'boost|lemon|cmake|libjansson-dev' <<<"$depends"

step "it runs"
use_lab root/usr/bin/puzzlelab

step "it has Google Benchmark for C"
use_shim "$scratch/root/usr"
