#include "libsurvey/json_text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "libsurvey/error.h"

namespace seam {
using nlohmann::json;
namespace {
/// A pass of its own, as the library's parser callback takes quadratic time on an array of objects.
class ShapeCheck : public json::json_sax_t {
 public:
  ShapeCheck(const std::string& file, RepeatedKeys repeats, int maxDepth)
      : file_(file), repeats_(repeats), maxDepth_(maxDepth) {}

  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }
  bool key(std::string& name) override {
    if (repeats_ == RepeatedKeys::LastWins || isRemark(name) || keys_.back().insert(name).second) return true;
    throw InputError({file_}, fmt::format("the key {:.80} comes twice", quoteJson(name)),
                     "remove one of them");
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(json::number_integer_t /*value*/) override { return true; }
  bool number_unsigned(json::number_unsigned_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(json::binary_t& /*value*/) override { return true; }
  // The real parse reports it.
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const json::exception& /*error*/) override {
    return false;
  }

 private:
  bool enter() {
    keys_.emplace_back();
    if (std::ssize(keys_) <= maxDepth_) return true;
    throw InputError({file_}, fmt::format("it nests more than {} deep", maxDepth_), "flatten it");
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  const std::string& file_;
  RepeatedKeys repeats_;
  int maxDepth_;
  std::vector<std::set<std::string>> keys_;  // of each open object or array
};
}  // namespace

bool isRemark(std::string_view key) {
  return key.starts_with('_') || key.starts_with("//") || key == "$comment";
}

json parseJson(std::string_view text, const std::string& file, RepeatedKeys repeats, int maxDepth) {
  if (text.empty()) throw InputError({file}, "it is empty", "put JSON in it, such as {}");
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw InputError({file}, "it is UTF-16 text", "save it as UTF-8");
  try {
    ShapeCheck check(file, repeats, maxDepth);
    json::sax_parse(text, &check, json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const json::exception& error) {
    // The library's text is "[json.exception.KIND] parse error at line L, column C: CAUSE".
    constexpr std::size_t kLongestCause = 240;
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    std::string within;
    if (const std::size_t line = cause.find("line "), end = cause.find(": "); line < end) {
      within = cause.substr(line, end - line);
      cause.remove_prefix(end + 2);
    }
    throw InputError({file, within},
                     fmt::format("not valid JSON: {}", validUtf8(cause.substr(0, kLongestCause))),
                     "look for a missing or extra comma, quote or bracket there, and save it as UTF-8");
  }
}

std::string toText(const json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}

std::string validUtf8(std::string_view text) { return json::parse(toText(text)).get<std::string>(); }

std::string quoteJson(std::string_view text) { return toText(text); }
}  // namespace seam
