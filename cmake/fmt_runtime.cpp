// fmt's compiled part, for programs that must run without its shared library. As headers alone, fmt would be
// compiled again in every unit.
#include <fmt/format-inl.h>

#include <locale>

namespace fmt::detail {
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
template std::locale locale_ref::get<std::locale>() const;
}  // namespace fmt::detail
