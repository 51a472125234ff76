#!/usr/bin/env bash
# Runs the end-to-end tests on the programs in build-windows, under Wine. Other arguments go to CTest.
set -euo pipefail
cd "$(dirname "$0")/.."

export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8 SEAM_BIN=$PWD/build-windows/through-wine
mkdir -p "$SEAM_BIN" "$WINEPREFIX"
ln -sf "$PWD/build/bin/copy_job" "$SEAM_BIN"
for program in seam seamPreview; do
  printf '#!/usr/bin/env bash\nexec wine %q "$@"\n' "$PWD/build-windows/bin/$program.exe" >"$SEAM_BIN/$program"
  chmod +x "$SEAM_BIN/$program"
done
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >/dev/null 2>&1

suites=$(sed -nE 's/^TEST(_F)?\((\w+),.*/\2/p' tests/e2e/*.cpp | sort -u | paste -sd'|')
# These rest on what Windows lacks: signals, resource limits, permission bits, links, POSIX locks or a preloaded library.
posix_only='^Crash|Watch|Interrupt|Within1GiB|FailedWrite|IsOpenIsRefused|ItsOpenFiles|KeepsPermissions'
# These expect a POSIX path, a POSIX shell's quotes, or an argument that is not Unicode.
posix_only+='|ItsOutputFedBack|TakesAPlacementBack|ANameCannotLeave'
ctest --preset release --parallel "$(nproc)" --timeout 120 -R "^($suites)\\." -E "$posix_only" "$@"
