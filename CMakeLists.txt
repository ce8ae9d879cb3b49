cmake_minimum_required(VERSION 3.20)
project(cairn C CXX)

if(SKBUILD)
  include(config/wheels.cmake)
endif()

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)

if(SKBUILD)
  # A wheel has no C++ users, and their type support is most of the build time.
  list(FILTER AMENT_EXTENSIONS_rosidl_generate_idl_interfaces EXCLUDE REGEX "_cpp:")
endif()

file(GLOB_RECURSE interfaces CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  msg/*.msg msg/*.srv msg/*.action)
rosidl_generate_interfaces(cairn ${interfaces})

function(add_entry_point name module destination)
  configure_file(config/entry_point.py.in "entry_points/${name}" @ONLY)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/entry_points/${name}" DESTINATION ${destination})
endfunction()

file(GLOB nodes CONFIGURE_DEPENDS src/cairn/nodes/*_node.py)
foreach(path ${nodes})
  get_filename_component(module "${path}" NAME_WE)
  string(REGEX REPLACE "_node$" "" name "${module}")
  add_entry_point(${name} cairn.nodes.${module} lib/cairn)
endforeach()
add_entry_point(cairn cairn.cli.main lib/cairn)

install(DIRECTORY launch config DESTINATION share/cairn PATTERN __pycache__ EXCLUDE)
install(FILES plugin.xml DESTINATION share/cairn)

if(SKBUILD)
  # rosidl's empty __init__.py would hide the package's own.
  install(CODE "file(REMOVE \"${SKBUILD_PLATLIB_DIR}/cairn/__init__.py\")")
else()
  install(DIRECTORY src/cairn/ DESTINATION ${PYTHON_INSTALL_DIR}/cairn
    PATTERN __pycache__ EXCLUDE)
  add_entry_point(cairn cairn.cli.main bin)
endif()

ament_package()
