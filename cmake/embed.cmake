# Writes OUTPUT, a source file that defines builtInFiles() with each of FILES under its name in NAMES.
set(rows "")
foreach(name path IN ZIP_LISTS NAMES FILES)
  file(READ ${path} hex HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "    BuiltInFile{\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"configs/built_in.h\"
namespace seam {
std::span<const BuiltInFile> builtInFiles() {
  static constexpr BuiltInFile kFiles[] = {\n${rows}  };
  return kFiles;
}
}\n")
