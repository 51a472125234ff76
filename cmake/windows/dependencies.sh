#!/usr/bin/env bash
# Fills the folder that it is given with a compiler for Windows, and seam's libraries from Debian's own sources.
set -euo pipefail
mkdir -p "$1"/{include,lib/cmake,sources/{lists/partial,parts}}
root=$(cd "$1" && pwd)
cd "$root/sources"

# Debian's MinGW is too old for C++23.
if ! command -v micromamba >/dev/null; then
  echo "the Windows build needs micromamba, to fetch MinGW: install it, and run this again" >&2
  exit 2
fi
micromamba create --yes --quiet --prefix "$root/mingw" --channel conda-forge 'gxx_impl_win-64>=15'
tools=$root/mingw/bin/x86_64-w64-mingw32

# The system's repositories, read as sources, without changing its own lists.
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
  grep -qs debian "$list" || continue
  sed -E 's/^Types:.*/Types: deb-src/; s/^deb /deb-src /' "$list" >"parts/$(basename "$list")"
done
apt=(apt-get -qq -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$PWD/parts"
  -o "Dir::State::lists=$PWD/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
"${apt[@]}" update
"${apt[@]}" source libdeflate lz4 libzstd xxhash libspng lua5.4 zlib >/dev/null

# archive NAME COMPILER-ARGUMENTS...
archive() {
  local objects
  objects=$(mktemp -d)
  (cd "$objects" && "$tools-gcc" -O2 -Wa,-muse-unaligned-vector-move -c "${@:2}")
  "$tools-ar" rcs "$root/lib/lib$1.a" "$objects"/*.o
  rm -r "$objects"
}
cp /usr/include/{libdeflate,lz4,xxhash,zstd,spng}.h "$root/include"
archive deflate -I"$root/include" "$PWD"/libdeflate-*/lib/{,x86/}*.c
archive lz4 "$PWD"/lz4-*/lib/lz4.c
archive xxhash "$PWD"/xxhash-*/xxhash.c
archive zstd -DZSTD_DISABLE_ASM "$PWD"/libzstd-*/lib/{common,compress,decompress}/*.c
cp zlib-*/{zlib,zconf}.h "$root/include"
archive z "$PWD"/zlib-*/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,zutil}.c
archive spng -DSPNG_STATIC -I"$root/include" "$PWD"/libspng-*/spng/spng.c

# Lua as C++, so that its errors run destructors. Debian's headers take this setting from a generated file.
mkdir -p "$root/include/lua5.4"
cp /usr/include/lua5.4/* /usr/include/*/lua5.4-deb-multiarch.h "$root/include/lua5.4"
rm -f lua5.4-*/src/{lua,luac}.c lua5.4-*/src/luaconf.h*
archive lua5.4-c++ -x c++ -I"$root/include/lua5.4" "$PWD"/lua5.4-*/src/*.c

# The rest are only headers, and the same on every system.
for folder in CLI boost fmt hwy nlohmann spdlog stb toml++; do
  [[ ! -d /usr/include/$folder ]] || ln -sfn "/usr/include/$folder" "$root/include/$folder"
done
# package NAME TARGET
package() {
  mkdir -p "$root/lib/cmake/$1"
  cat >"$root/lib/cmake/$1/$1Config.cmake" <<CONFIG
add_library($2 INTERFACE IMPORTED)
target_include_directories($2 INTERFACE "$root/include")
CONFIG
}
package CLI11 CLI11::CLI11
package nlohmann_json nlohmann_json::nlohmann_json
package spdlog spdlog::spdlog
package fmt fmt::fmt
touch "$root/complete"
