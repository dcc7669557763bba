// The least that a reader can do: one pread for each header in .nv_fatbin and __nv_relfatbin, with no checks.
// Prints the number of images.

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string_view>

namespace {

struct container {
  std::uint32_t magic;
  std::uint32_t version_and_size;
  std::uint64_t entries_size;
};

struct entry {
  std::uint32_t kind;
  std::uint32_t header_size;
  std::uint64_t payload_size;
  char rest[48];
};

template <class T>
T read_at(int file, std::uint64_t offset) {
  T value{};
  if (pread(file, &value, sizeof value, static_cast<off_t>(offset)) <= 0) _exit(2);
  return value;
}

long walk(int file, std::uint64_t at, std::uint64_t end) {
  long images = 0;
  while (at < end) {
    const auto module = read_at<container>(file, at);
    if (module.magic != 0xBA55ED50) {
      at += 8;
      continue;
    }
    at += sizeof module;
    for (const std::uint64_t next = at + module.entries_size; at < next; ++images) {
      const auto image = read_at<entry>(file, at);
      at += image.header_size + image.payload_size;
    }
  }
  return images;
}

}  // namespace

int main(int argc, char** argv) {
  struct name {
    char text[16];
  };
  const int file = argc == 2 ? open(argv[1], O_RDONLY) : -1;
  posix_fadvise(file, 0, 0, POSIX_FADV_RANDOM);
  const auto header = read_at<Elf64_Ehdr>(file, 0);
  const auto section = [&](unsigned i) { return read_at<Elf64_Shdr>(file, header.e_shoff + i * sizeof(Elf64_Shdr)); };
  const std::uint64_t names = section(header.e_shstrndx).sh_offset;
  long images = 0;
  for (unsigned i = 0; i < header.e_shnum; ++i) {
    const Elf64_Shdr each = section(i);
    const auto own = read_at<name>(file, names + each.sh_name);
    if (const std::string_view title(own.text, strnlen(own.text, sizeof own.text));
        title == ".nv_fatbin" || title == "__nv_relfatbin") {
      images += walk(file, each.sh_offset, each.sh_offset + each.sh_size);
    }
  }
  std::printf("%ld\n", images);
}
