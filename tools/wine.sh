#!/usr/bin/env bash
# `make wine`: the main job and the service's promises, on a Windows Python under Wine.
# It needs micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
set -euo pipefail
cd "$(dirname "$0")/.."
place=${XDG_CACHE_HOME:-$HOME/.cache}/senseline-wine # not in the checkout, as it links to the whole disk
python=$place/python

if [ ! -e "$python/python.exe" ]; then
  micromamba create --quiet -y -p "$python" --platform win-64 -c conda-forge python=3.11
  cp "$python"/Library/bin/*.dll "$python"
  # Libraries that are written in Rust need this one function, which Wine 8 has under another name.
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > "$place/random.def"
  x86_64-w64-mingw32-ld --shared --entry 0 -o "$python/bcryptprimitives.dll" "$place/random.def"
fi
.venv/bin/uv pip install --quiet --target "$python/Lib/site-packages" --reinstall-package senseline \
  --python-platform x86_64-pc-windows-msvc --python-version 3.11 .
export SENSELINE_WORDNETS=none
.venv/bin/senseline models download

# Microsoft's own C runtime comes with that Python. Wine's lacks functions that NumPy calls.
export WINEPREFIX=$place/prefix WINEDEBUG=-all WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml='
export HF_HOME="Z:${HF_HOME:-$HOME/.cache/huggingface}"
export SENSELINE_LEASE_SECONDS=900 # under Wine, loading a tokeniser can silence a worker for minutes
unset PYTHONPATH
wine winecfg -v win10
wine "$python/python.exe" tools/main_job.py < /dev/null 2>&1 | cat
