#!/usr/bin/env bash
# Checks what users install: the tarball, the .deb, and the libraries through find_package and FetchContent.
# Needs `./dev package` to have run. FetchContent sees only what is committed.
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

does_its_job() {
  "$1/seam" synth --size 256 -o land.survey --quiet
  "$1/seamPreview" land.survey -o "$2.png" --report report.json --quiet
  grep -q '"piece"' report.json
}

echo "the tarball needs only the C library and zlib"
mkdir 'un packed'
tar -xf "$source"/build/packages/seam-*.tar.gz -C 'un packed' --strip-components 1
if ldd 'un packed'/bin/seam* | grep '=>' | grep -vE 'un packed/|lib(c|m|z)\.so'; then exit 1; fi
does_its_job 'un packed/bin' tarball

echo "the .deb holds the programs, their man page and their completions"
dpkg-deb --extract "$source"/build/packages/seam_*.deb deb
dpkg-deb --field "$source"/build/packages/seam_*.deb Depends | grep -q libspng
does_its_job deb/usr/bin deb
cmp tarball.png deb.png
[[ -z $(MANWIDTH=200 man --warnings -l deb/usr/share/man/man1/seam.1 2>&1 >/dev/null) ]]
zsh -n deb/usr/share/zsh/vendor-completions/_seam
fish -c 'source deb/usr/share/fish/vendor_completions.d/seam.fish; complete -C "seam preview --style g"' | grep -q gorge

count_zones() {
  cmake -S "$source/examples/count_zones" -B "$1" -G Ninja "${@:2}" >/dev/null
  cmake --build "$1" --target count_zones >"$1.log" || { cat "$1.log"; return 1; }
  "$1/count_zones" "$source/testdata/coast.survey"
}

echo "the example builds with find_package and with FetchContent, and plans alike"
cmake --install "$source/build" --prefix prefix >/dev/null
count_zones found -DCMAKE_PREFIX_PATH="$PWD/prefix" >found.txt
count_zones fetched -DSEAM_GIT="file://$source" -DSEAM_TAG="$(git -C "$source" rev-parse HEAD)" \
  -DCMAKE_UNITY_BUILD=ON >fetched.txt
grep -q '^LAGOON [1-9]' found.txt
cmp found.txt fetched.txt
