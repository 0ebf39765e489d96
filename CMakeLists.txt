cmake_minimum_required(VERSION 3.20)
project(omniegocap_ros)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(std_msgs REQUIRED)

file(GLOB messages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} msg/*.msg)
rosidl_generate_interfaces(${PROJECT_NAME} ${messages} DEPENDENCIES geometry_msgs std_msgs)
# CMake refuses to export numpy's headers from a .venv inside the checkout, and nothing needs them from us.
if(TARGET ${PROJECT_NAME}__rosidl_generator_py)
  set_target_properties(${PROJECT_NAME}__rosidl_generator_py PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
endif()

# rosidl installs this Python package and owns its top __init__.py, so our modules go in beside it as plain files.
ament_get_python_install_dir(python_dir)
install(DIRECTORY ${PROJECT_NAME}/ DESTINATION ${python_dir}/${PROJECT_NAME}
  PATTERN __pycache__ EXCLUDE
  REGEX "/${PROJECT_NAME}/__init__\\.py$" EXCLUDE)

# The executables name their interpreter, so that they do not depend on the PATH of the shell that starts them.
set(OMNIEGOCAP_PYTHON "" CACHE FILEPATH "Interpreter of the nodes; if empty, that of .venv, or else of the build")
if(NOT OMNIEGOCAP_PYTHON AND EXISTS ${PROJECT_SOURCE_DIR}/.venv/bin/python)
  set(OMNIEGOCAP_PYTHON ${PROJECT_SOURCE_DIR}/.venv/bin/python)
elseif(NOT OMNIEGOCAP_PYTHON)
  set(OMNIEGOCAP_PYTHON ${Python3_EXECUTABLE})
endif()
# Only a warning, because a workspace may need the messages alone.
execute_process(COMMAND ${OMNIEGOCAP_PYTHON} -c "import llvmlite, onnxruntime, rclpy" RESULT_VARIABLE import_status ERROR_QUIET)
if(NOT import_status EQUAL 0)
  message(WARNING "The nodes cannot start: ${OMNIEGOCAP_PYTHON} cannot import llvmlite, onnxruntime and rclpy. "
    "Run `make venv` in ${PROJECT_SOURCE_DIR}, and then `colcon build --cmake-force-configure`.")
endif()

function(executable name MODULE)
  configure_file(scripts/node.in scripts/${name} @ONLY)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/scripts/${name} DESTINATION lib/${PROJECT_NAME})
endfunction()
foreach(node calibration_node reconstruction_node planner_node fusion_node webxr_node teleoperation_node)
  executable(${node} nodes.${node})
endforeach()
executable(omniegocap __main__)

install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)
ament_export_dependencies(rosidl_default_runtime)
ament_package()
