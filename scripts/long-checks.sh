#!/usr/bin/env bash
# The checks that take too long for .ci/run: installing with pip, fuzzing, and the tests under each sanitizer.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/pip.sh
scripts/fuzz.sh -seed=1 -runs=100000
scripts/sanitize.sh address
scripts/sanitize.sh thread
echo "All long checks passed."
