<?xml version="1.0"?>
<package format="3">
  <name>hri_msgs</name>
  <version>0.0.0</version>
  <description>IdsList and BodyPosture alone, with the official fields, for tests on the ROS 2 wheels.</description>
  <maintainer email="maintainers@omniegocap.invalid">The omniegocap_ros project</maintainer>
  <license>Apache-2.0</license>
  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>
  <depend>std_msgs</depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
