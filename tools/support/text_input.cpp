#include "support/text_input.hpp"

#include <fcntl.h>
#include <rapidjson/encodedstream.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

namespace cli {
namespace {

constexpr std::size_t max_size = std::size_t{1} << 30;

/// Gives what is wrong, or null.
const char* read_all(int descriptor, std::string& bytes) {
  struct stat status = {};
  if (descriptor < 0 || fstat(descriptor, &status) != 0) return std::strerror(errno);
  if (S_ISDIR(status.st_mode)) return "it is a directory";
  if (descriptor != STDIN_FILENO && !S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) return "it is a device";
  bytes.reserve(std::min(static_cast<std::size_t>(status.st_size), max_size));
  for (char chunk[65536]; bytes.size() <= max_size;) {
    const ssize_t got = read(descriptor, chunk, sizeof chunk);
    if (got == 0) return nullptr;
    if (got < 0 && errno != EINTR) return std::strerror(errno);
    if (got > 0) bytes.append(chunk, static_cast<std::size_t>(got));
  }
  return "it is larger than the limit of 1 GiB";
}

std::string bytes_of(const std::string& path) {
  // Opened without blocking, a FIFO that nobody writes to is merely empty.
  const int descriptor = path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (descriptor > STDIN_FILENO) fcntl(descriptor, F_SETFL, 0);
  std::string bytes;
  const char* const error = read_all(descriptor, bytes);
  if (descriptor > STDIN_FILENO) close(descriptor);
  if (error != nullptr) throw input_error(fmt::format("{}: {}", input_name(path), error));
  return bytes;
}

/// Where RapidJSON puts its output. Its own StringBuffer does arithmetic on a null pointer.
struct string_sink {
  using Ch = char;
  std::string text;
  void Put(char c) { text += c; }
};

/// PowerShell writes UTF-16. RapidJSON's stream tells the encoding, with or without a byte order mark.
std::string to_utf8(std::string bytes) {
  rapidjson::MemoryStream raw(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> in(raw);
  if (in.GetType() == rapidjson::kUTF8) return bytes;
  string_sink out;
  while (in.Peek() != 0 || raw.Tell() < bytes.size()) {
    if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(in, out)) out.Put('\0');
  }
  return out.text;
}

/// Removes a colour code from the front, as a terminal gets it or as a paste shows it.
bool take_escape(std::string_view& text) {
  std::string_view rest = text;
  if (!take(rest, "\x1B[") && !take(rest, "^[[") && !take(rest, "#033[") && !take(rest, "\xE2\x90\x9B[")) return false;
  const std::size_t end = rest.find_first_not_of("0123456789;?");
  text = rest.substr(end == npos || rest[end] == '\n' ? std::min(end, rest.size()) : end + 1);
  return true;
}

std::string plain(std::string_view rest) {
  std::string text;
  text.reserve(rest.size());
  while (!rest.empty()) {
    const auto ordinary = static_cast<std::size_t>(
        std::find_if(rest.begin(), rest.end(),
                     [](char c) { return (c < ' ' && c != '\n') || c == '^' || c == '#' || c > '~'; }) -
        rest.begin());
    text += rest.substr(0, ordinary);
    rest.remove_prefix(ordinary);
    if (rest.empty() || take(rest, "\xEF\xBB\xBF") || take(rest, "\xE2\x80\x8B") || take_escape(rest)) continue;
    if (take(rest, "\r\r\n") || take(rest, "\r\n") || take(rest, "\r")) {
      text += '\n';
    } else if (take(rest, "\xC2\xA0") || take(rest, "\xE2\x80\xAF")) {
      text += ' ';
    } else if (take(rest, "\xE2\x80\x98") || take(rest, "\xE2\x80\x99")) {
      text += '\'';
    } else if (take(rest, "\xE2\x80\x9C") || take(rest, "\xE2\x80\x9D")) {
      text += '"';
    } else if (take(rest, "\xE2\x80\xA6")) {
      text += "...";
    } else {
      const std::size_t length = std::max<std::size_t>(1, utf8_length(rest));
      text += rest.substr(0, length);
      rest.remove_prefix(length);
    }
  }
  return text;
}

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "the standard input" : printable(path); }

std::string read_text(const std::string& path) { return plain_text(bytes_of(path), input_name(path)); }

std::string plain_text(std::string bytes, const std::string& name) {
  std::string text = plain(to_utf8(std::move(bytes)));
  const std::string_view front = std::string_view(text).substr(0, 4096);
  if (std::count(front.begin(), front.end(), '\0') > 4) throw input_error(name + ": it is binary data, and not text");
  if (trim(text).empty()) throw input_error(name + ": it is empty");
  return text;
}

}  // namespace cli
