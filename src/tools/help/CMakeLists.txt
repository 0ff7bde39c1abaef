# Man pages and shell completion, which each program writes from its own options.
find_package(fmt REQUIRED)
tactus_add_library(tactus_help SOURCES completion.cpp man_page.cpp LINK fmt::fmt)

set(TACTUS_ZSH_COMPLETION_DIR zsh/site-functions CACHE STRING
    "Where zsh looks under share/; Debian's /usr has zsh/vendor-completions")

# tactus_install_command(TARGET PROGRAM [COMPONENT name]): installs a program with its man page and its
# completion. They are laid out in the build tree as they are installed.
function(tactus_install_command target program)
  if(TACTUS_INSTALL)
    install(TARGETS ${target} ${ARGN})
  endif()
  if(CMAKE_CROSSCOMPILING OR TACTUS_SANITIZED)  # The build may not be able to run the program.
    return()
  endif()
  set(formats man bash zsh fish)
  set(files man/man1/${program}.1 bash-completion/completions/${program}
            ${TACTUS_ZSH_COMPLETION_DIR}/_${program} fish/vendor_completions.d/${program}.fish)
  foreach(format file IN ZIP_LISTS formats files)
    cmake_path(GET file PARENT_PATH folder)
    set(path ${PROJECT_BINARY_DIR}/share/${file})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
    add_custom_command(TARGET ${target} POST_BUILD BYPRODUCTS ${path} VERBATIM
      COMMAND $<TARGET_FILE:${target}> --help-as ${format} > ${path})
    if(TACTUS_INSTALL)
      install(FILES ${path} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/${folder} ${ARGN})
    endif()
  endforeach()
endfunction()
