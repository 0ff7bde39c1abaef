foreach(version d3d11 d3d12)
  tactus_add_program(example_${version} SOURCES ${version}.cpp LINK tactus::dxgi ${version} dxgi)
endforeach()
