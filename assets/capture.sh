#!/usr/bin/env bash
# Remakes the pictures in this folder from the real program.
# Needs vhs with ttyd, ffmpeg and a Chromium (conda-forge has the first three), and the DejaVu Sans Mono font.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked
export PATH="$PWD/target/release:$PATH"
# Chromium will not start as root inside its sandbox.
if [ "$(id -u)" = 0 ]; then export VHS_NO_SANDBOX=true; fi
vhs assets/stills.tape
vhs assets/triage.tape
