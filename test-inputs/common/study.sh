# shellcheck shell=bash
# The steps of a study's `demo [OUTPUT_DIR]`. A step stops the demo if its claim is false.
set -euo pipefail
unset FAULT

study=$(basename "$(dirname "$(readlink -f "$0")")")
out=$(readlink -m "${1:-$(mktemp -d -t "metamorph-$study.XXXXXX")}")
mkdir -p "$out"
cd "$(dirname "$(readlink -f "$0")")"
metamorph=${METAMORPH:-metamorph}
program=$out/$study
results=()

heading() { printf '\n== %s\n' "$*"; }

# expect STATUS COMMAND...: keeps the output in $out/log, and shows it if the status is another.
expect() {
  local status=0
  "${@:2}" >"$out/log" 2>&1 || status=$?
  [[ $status != "$1" ]] || return 0
  cat "$out/log"
  echo "error: exit status $status, not $1, from: ${*:2}" >&2
  exit 1
}

# relations STATUS NAME FLAG...: limits cases rather than time, so that any machine agrees.
relations() {
  results+=("$out/$2.json")
  expect "$1" "$program" --mt_time=600 --mt_timeout=60 --mt_json="$out/$2.json" "${@:3}"
}

# build FILE... [-- FLAG...]: makes one program of the subject, its tests and its relations.
build() {
  heading "metamorph build $*"
  expect 0 "$metamorph" build -o "$program" "$@"
}

# holds CASES
holds() {
  heading "The correct subject"
  relations 0 correct --mt_cases="$1"
  grep -E '^\[  PASSED  \]| held' "$out/log"
}

# catches FAULT TEST
catches() {
  heading "FAULT=$1"
  FAULT=$1 expect 0 "$program" --gtest_filter='HandWritten.*'
  echo "The $(grep -c '^\[       OK \]' "$out/log") hand-written tests miss it."
  FAULT=$1 relations 1 "$1" --gtest_filter="$2"
  sed -n '/^\[ RUN      \]/,/^\[  FAILED  \]/{/^\[/!p}' "$out/log"
}

report() {
  heading "metamorph report"
  "$metamorph" report "${results[@]}" -o "$out/report.html"
}
