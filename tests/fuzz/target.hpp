#pragma once

#include <string_view>

/// Each target defines this. It returns for any bytes, having refused them or not; a crash, a
/// sanitizer's report or an exception is a finding.
void try_input(std::string_view bytes);
