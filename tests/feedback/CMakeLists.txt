add_subdirectory(virtual)
add_subdirectory(dxgi)
