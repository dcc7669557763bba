#pragma once

// Just enough JSON for a header that has no dependencies.

#include <archcompat/model/strings.hpp>

ARCHCOMPAT_BEGIN_COLD
namespace detail {

/// Writes one line. Within an array, the key is null.
class json_writer {
 public:
  void open(const char* key, char bracket) {
    raw(key, {&bracket, 1});
    first_ = true;
  }
  void close(char bracket) {
    text_ += bracket;
    first_ = false;
  }

  void number(const char* key, std::uint64_t value) { raw(key, digits(value)); }
  void boolean(const char* key, bool value) { raw(key, value ? "true" : "false"); }
  void null(const char* key) { raw(key, "null"); }

  /// Bytes that are not UTF-8 become U+FFFD, so that the result is always valid.
  void string(const char* key, std::string_view value) {
    raw(key, "\"");
    while (!value.empty()) {
      const auto lead = static_cast<unsigned char>(value[0]);
      const std::size_t length = utf8_length(value);
      if (length == 0) {
        text_ += "\\ufffd";
      } else if (lead < 0x20 || lead == 0x7F) {
        text_ += cat({lead < 0x10 ? "\\u000" : "\\u00", digits(lead, 16)});
      } else {
        if (lead == '"' || lead == '\\') text_ += '\\';
        text_.append(value.data(), length);
      }
      value.remove_prefix(length == 0 ? 1 : length);
    }
    text_ += '"';
  }

  void string_or_null(const char* key, bool present, std::string_view value) {
    if (present) return string(key, value);
    null(key);
  }

  [[nodiscard]] const std::string& text() const noexcept { return text_; }

 private:
  void raw(const char* key, std::string_view value) {
    if (!first_) text_ += ", ";
    if (key != nullptr) text_ += cat({"\"", key, "\": "});
    text_.append(value.data(), value.size());
    first_ = false;
  }

  std::string text_;
  bool first_ = true;
};

}  // namespace detail
ARCHCOMPAT_END_COLD
