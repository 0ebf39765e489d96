"""ROS messages, encoded and decoded without a ROS installation."""
