find_package(fmt REQUIRED)
tactus_add_program(bench_calls SOURCES main.cpp LINK tactus_regret fmt::fmt)
