# embed_files(TARGET FUNCTION FILES...) defines FUNCTION, declared in core/base/embedded.hpp, to
# return those files. At build time this same file runs as the script that writes the source.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files target function)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${output} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    # In TARGET itself, it would keep all its other sources waiting for the libraries it links.
    add_library(${function} OBJECT ${output})
    target_include_directories(${function} PRIVATE ${PROJECT_SOURCE_DIR})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${function}>)
  endfunction()
  return()
endif()

set(count 0)
foreach(file IN LISTS FILES)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  get_filename_component(name ${file} NAME)
  string(APPEND arrays "const unsigned char file${count}[] = {${bytes}};\n")
  string(APPEND entries
         "{\"${name}\", {reinterpret_cast<const char*>(file${count}), sizeof file${count}}},\n")
  math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/base/embedded.hpp\"
namespace {
${arrays}}
std::span<const swingmap::EmbeddedFile> swingmap::${FUNCTION}() {
static const EmbeddedFile files[] = {
${entries}};
return files;
}
")
