#pragma once

#include <cstddef>

namespace tactus::test {

/// How often this thread has called operator new. Link tactus_test_allocations, which replaces it.
std::size_t allocations();

}  // namespace tactus::test
