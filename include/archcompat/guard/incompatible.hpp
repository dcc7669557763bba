#pragma once

// What require() throws. One library may throw it and another catch it, each with its own copy of archcompat. So it
// lies outside the namespace of the revision, and the layout of the two types here must never change.

#include <archcompat/report/report_class.hpp>
#include <exception>

namespace archcompat {
inline namespace every_revision {

/// Made by the copy of archcompat that throws, and shared by the copies of one exception.
struct ARCHCOMPAT_PUBLIC incompatible_data {
  const char* text;
  /// As to_text() names them.
  const char* status;
  const char* reason;
  /// The namespace of the copy that threw. Only a copy with the same one can read `report`.
  const char* revision;
  const void* report;
  /// Takes 1 or -1. The data goes with its last owner.
  void (*add_owners)(incompatible_data* self, int count) noexcept;
};

}  // namespace every_revision
}  // namespace archcompat

ARCHCOMPAT_BEGIN_COLD
namespace detail {

[[nodiscard]] incompatible_data* new_incompatible_data(report& found, const std::string& text);
[[nodiscard]] const report& report_in(const incompatible_data& data) noexcept;

}  // namespace detail
ARCHCOMPAT_END_COLD

namespace archcompat {
inline namespace every_revision {

class ARCHCOMPAT_PUBLIC incompatible : public std::exception {
 public:
  ARCHCOMPAT_HIDDEN incompatible(archcompat::report found, const std::string& text)
      : data_(detail::new_incompatible_data(found, text)) {}
  ARCHCOMPAT_HIDDEN incompatible(const incompatible& other) noexcept : std::exception(other), data_(other.data_) {
    data_->add_owners(data_, 1);
  }
  ARCHCOMPAT_HIDDEN incompatible& operator=(incompatible other) noexcept {
    incompatible_data* const old = data_;
    data_ = other.data_;
    other.data_ = old;
    return *this;
  }
  ARCHCOMPAT_HIDDEN ~incompatible() override { data_->add_owners(data_, -1); }

  /// The report's text.
  [[nodiscard]] ARCHCOMPAT_HIDDEN const char* what() const noexcept override { return data_->text; }

  /// If a copy of archcompat that differs from this one threw, the report has only its status, reason and text.
  /// It is a template so that its linker name tells the copies apart.
  template <class Report = archcompat::report>
  [[nodiscard]] ARCHCOMPAT_HIDDEN const Report& report() const noexcept {
    return detail::report_in(*data_);
  }

 private:
  incompatible_data* data_;
};

}  // namespace every_revision
}  // namespace archcompat
