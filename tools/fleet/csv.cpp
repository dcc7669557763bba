// nvidia-smi's CSV, with or without its header, and spreadsheets with those columns.

#include "support/csv.hpp"

#include "fleet/collector.hpp"
#include "support/gpu_names.hpp"

namespace cli {
namespace {

using cells = std::vector<std::string_view>;

/// The = of Excel's ="8.0" is dropped.
cells split_row(std::string_view line, char separator) {
  cells row = separator == ','   ? csv_cells<','>(line)
              : separator == ';' ? csv_cells<';'>(line)
              : separator == '|' ? csv_cells<'|'>(line)
                                 : csv_cells<'\t'>(line);
  for (std::string_view& cell : row) {
    if (take(cell, "=")) cell = trim(cell);
  }
  return row;
}

struct layout {
  char separator = ',';
  std::size_t width = 0;
  std::size_t name = npos;
  /// Where the product is, if `name` turns out to be the node's.
  std::size_t other_name = npos;
  std::size_t capability = npos;
  std::size_t driver = npos;
  std::size_t cuda = npos;
  std::size_t node = npos;
  std::size_t count = npos;

  [[nodiscard]] bool names_gpus() const { return name != npos || capability != npos; }
  [[nodiscard]] int columns_known() const {
    int known = 0;
    for (const std::size_t column : {name, capability, driver, cuda, node}) known += column != npos ? 1 : 0;
    return known;
  }
};

layout from_header(const cells& row) {
  // The earlier spelling wins: beside "gpu_name", a column "name" is not the product.
  const auto find = [&row](std::initializer_list<std::string_view> spellings) {
    for (const std::string_view spelling : spellings) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (ac::gpu_name_key(row[i]) == spelling) return i;
      }
    }
    return npos;
  };
  layout found;
  found.name = find({"gpuname", "productname", "gpumodel", "gputype", "name", "product", "model", "gpu"});
  found.other_name = find({"gpu", "product", "model"});
  found.capability = find({"computecap", "computecapability", "capability", "cc"});
  found.driver = find({"driverversion", "kmdversion", "driver"});
  for (std::size_t i = 0; i < row.size() && found.driver == npos; ++i) {
    // "GPU Driver" or "Driver Ver.", but not nvidia-smi's driver_model.
    const ac::gpu_key title = ac::gpu_name_key(row[i]);
    const auto has = [&title](const char* word) { return title.view().find(word) != npos; };
    if (has("driver") && !has("model") && !has("date") && title.view().size() < 24) found.driver = i;
  }
  found.cuda = find({"cudaversion", "cudaumdversion"});
  found.node = find({"hostname", "nodename", "node", "host", "server", "machine"});
  // nvidia-smi's own "count" is that of the node, on each of its rows.
  found.count = find({"quantity", "qty", "gpus", "gpucount"});
  return found;
}

/// For `--format=csv,noheader`: each column is known by what it holds.
layout from_values(const cells& row) {
  layout found;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool dotted = row[i].find('.') != npos;
    if (found.name == npos && std::any_of(row[i].begin(), row[i].end(), is_letter) && capability_of(row[i]).known()) {
      found.name = i;
    } else if (dotted && ac::read_driver(row[i]).value.number().known()) {
      found.driver = i;
    } else if (found.capability == npos && dotted && ac::read_capability(row[i]).known()) {
      found.capability = i;
    }
  }
  if (found.name == npos && found.capability != npos && found.capability > 0) {
    const std::string_view before = row[found.capability - 1];  // a product that the tables lack
    if (std::any_of(before.begin(), before.end(), is_letter)) found.name = found.capability - 1;
  }
  return found;
}

/// By the separator that makes the most sense of the line.
layout best_layout(std::string_view line, layout (*read)(const cells&)) {
  layout best;
  for (const char separator : {',', ';', '\t', '|'}) {
    const cells row = split_row(line, separator);
    layout found = read(row);
    found.separator = separator;
    found.width = row.size();
    if (found.columns_known() > best.columns_known()) best = found;
  }
  return best;
}

/// The layout, and the first line that it is for. A title can look like a row, or like a header of one column.
std::pair<layout, std::size_t> find_layout(const std::vector<std::string_view>& lines) {
  constexpr std::size_t lines_to_search = 50;
  std::pair<layout, std::size_t> best{{}, 0};
  for (const auto read : {&from_header, &from_values}) {
    for (std::size_t i = 0, seen = 0; i < lines.size() && seen < lines_to_search; ++i) {
      std::string_view line = lines[i];
      take_label(line);
      seen += trim(line).empty() ? 0U : 1U;
      const layout found = best_layout(line, read);
      const bool better = found.names_gpus() && found.columns_known() > best.first.columns_known();
      if (better) best = {found, i};
    }
    if (best.first.names_gpus()) break;
  }
  return best;
}

/// A quoted cell may run over lines. Its row then stands for the first of them, and the others are empty.
std::vector<std::string_view> rows_of(std::string_view text) {
  constexpr std::size_t most_lines = 20;
  std::vector<std::string_view> lines = lines_of(text);
  const auto is_open = [](std::string_view line) { return std::count(line.begin(), line.end(), '"') % 2 == 1; };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    // An inch mark within a cell opens nothing.
    const std::size_t quote = is_open(lines[i]) ? lines[i].rfind('"') : npos;
    if (quote == npos || (quote > 0 && !is_one_of(lines[i][quote - 1], ",;\t"))) continue;
    std::size_t last = i + 1;
    while (last < lines.size() && last < i + most_lines && !is_open(lines[last])) ++last;
    if (last == lines.size() || !is_open(lines[last])) continue;
    lines[i] = {lines[i].data(), static_cast<std::size_t>(lines[last].data() - lines[i].data()) + lines[last].size()};
    while (last > i) lines[last--] = {};
  }
  return lines;
}

/// A spreadsheet's sum of capabilities can look like one.
bool is_total(const cells& row) {
  return std::any_of(row.begin(), row.end(), [](std::string_view cell) {
    take_back(cell, ":");
    return same_word(cell, "total") || same_word(cell, "grand total") || same_word(cell, "sum");
  });
}

std::size_t count_in(std::string_view cell) {
  std::string_view rest = cell;
  const int count = cell.empty() ? 1 : take_number(rest);
  if (count < 0 || !rest.empty()) throw std::invalid_argument(quote(cell) + " is no number of GPUs");
  return static_cast<std::size_t>(count);
}

}  // namespace

void read_csv(std::string_view text, collector& into) {
  const std::vector<std::string_view> lines = rows_of(text);
  const auto [columns, first] = find_layout(lines);
  if (!columns.names_gpus()) {
    into.fail("",
              "no column of GPUs was found. Expected `probe --json` lines, `kubectl get nodes -o json`, or CSV with "
              "the columns name, compute_cap and driver_version");
  }
  std::string_view header = lines[first];
  take_label(header);
  cells row = split_row(header, columns.separator);
  const bool has_header = from_header(row).names_gpus();
  const cells titles = has_header ? row : cells{};

  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::string_view line = lines[i];
    const std::string_view label = take_label(line);
    row = split_row(line, columns.separator);
    const auto blank = [](std::string_view cell) { return cell.find_first_not_of("-:") == npos; };
    if (row == titles || std::all_of(row.begin(), row.end(), blank)) continue;
    const auto cell = [&row](std::size_t column) { return column < row.size() ? row[column] : std::string_view(); };
    const std::string place = "line " + std::to_string(i + 1);
    try {
      const bool is_row = has_header ? i > first : i >= first || capability_of(cell(columns.name)).known();
      if (!is_row || starts_with(row[0], "#") || starts_with(row[0], "```") || is_total(row)) {
        into.skip(i + 1, lines[i], true);
        continue;
      }
      if (!std::all_of(row.begin() + static_cast<std::ptrdiff_t>(std::min(row.size(), columns.width)), row.end(),
                       blank)) {
        throw std::invalid_argument("it has more cells than the first row");
      }
      const std::size_t count = count_in(cell(columns.count));
      if (count == 0) continue;
      const bool swapped =
          columns.other_name != npos && columns.other_name != columns.name && is_product(cell(columns.other_name));
      const std::size_t node = swapped && columns.node == npos ? columns.name : columns.node;
      const collector::kind kind = into.kind_of({cell(swapped ? columns.other_name : columns.name),
                                                 cell(columns.capability), cell(columns.driver), cell(columns.cuda)});
      into.add(node != npos ? cell(node) : label, kind, count);
    } catch (const std::invalid_argument& why) {
      if (!tells_of_failure(line) && label != "srun" && label != "Warning") into.fail(place, why.what());
      into.skip(i + 1, lines[i], false);
    }
  }
}

}  // namespace cli
