#pragma once

#include <libfccp/csv.h>

#include "support/basics.hpp"

namespace cli {

/// Views of a row's cells, without the blanks and quotes around them. A quote that is never closed, such as an inch
/// mark, takes the rest of the row.
template <char Separator>
std::vector<std::string_view> csv_cells(std::string_view row) {
  std::string terminated(row);
  std::replace(terminated.begin(), terminated.end(), '\0', ' ');
  std::vector<std::string_view> cells;
  for (std::size_t start = 0, end = 0; start <= row.size(); start = end + 1) {
    try {
      const char* const found = io::double_quote_escape<Separator, '"'>::find_next_column_end(&terminated[start]);
      end = static_cast<std::size_t>(found - terminated.data());
    } catch (const io::error::escaped_string_not_closed&) {
      end = row.size();
    }
    cells.push_back(trim(row.substr(start, end - start)));
  }
  return cells;
}

}  // namespace cli
