#!/usr/bin/env bash
# Sets a fresh Debian or Ubuntu machine up, builds in build/, and then does one of:
#
#   ./lightcone.sh run acorn -g 5206    or any other command of `lightcone`
#   ./lightcone.sh test [ctest options]
#   ./lightcone.sh bench [benchmark options]
#   ./lightcone.sh list-packages|install-packages GROUP...    see .ci/packages
#
# Its own output goes to standard error, so a command's data can be piped. LIGHTCONE_CMAKE_OPTIONS is passed
# on to CMake.
set -euo pipefail

root=$(dirname "$(readlink -f "$0")")
build=$root/build

# Prints the packages of the named groups, one a line.
list_packages() {
  local group
  for group in "$@"; do sed -n "s/^$group: //p" "$root/.ci/packages" | tr ' ' '\n'; done
}

missing_packages() {
  list_packages "$@" | grep -vxFf <(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' |
    sed -n 's/^installed //p') || true
}

install_packages() {
  command -v dpkg-query >/dev/null || return 0 # elsewhere, CMake says what is missing
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# prepare "GROUPS" "CMAKE OPTIONS" TARGET...: the options switch parts on, and nothing switches them off.
prepare() {
  local groups options
  read -ra groups <<<"tools libraries $1"
  read -ra options <<<"$2 ${LIGHTCONE_CMAKE_OPTIONS:-}"
  shift 2
  install_packages "${groups[@]}"
  if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
    cmake -S "$root" -B "$build" -G Ninja -DLIGHTCONE_VIEWER=OFF -DLIGHTCONE_BENCH=OFF "${options[@]}"
  elif ((${#options[@]} > 0)); then
    cmake -S "$root" -B "$build" "${options[@]}" --log-level=WARNING
  fi
  cmake --build "$build" --parallel "$(nproc)" --target "$@"
} </dev/null >&2

case ${1:-} in
  list-packages)
    list_packages "${@:2}"
    ;;
  install-packages)
    install_packages "${@:2}"
    ;;
  test)
    prepare "viewer mpi bench test-libraries test-tools" "-DLIGHTCONE_VIEWER=ON -DLIGHTCONE_BENCH=ON -DLIGHTCONE_TESTS=ON" all
    exec ctest --test-dir "$build" --output-on-failure --parallel "$(nproc)" "${@:2}"
    ;;
  bench)
    prepare bench -DLIGHTCONE_BENCH=ON lightcone-bench
    exec "$build/bin/lightcone-bench" "${@:2}"
    ;;
  view)
    prepare viewer -DLIGHTCONE_VIEWER=ON lightcone lightcone-view
    exec "$build/bin/lightcone" "$@"
    ;;
  *)
    prepare "" "" lightcone
    exec "$build/bin/lightcone" "$@"
    ;;
esac
