#pragma once

// check --matrix: which GPU generations a build supports.

#include "judging.hpp"

namespace cli {

enum class matrix_form { text, markdown, json };

/// One device for each capability from Kepler on, named for its best-known products.
ac::machine every_generation();

/// Prints a report on every_generation().
void print_matrix(const assessment& found, matrix_form form);

}  // namespace cli
