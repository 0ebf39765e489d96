# The left wrist, right wrist, left ankle and right ankle fused from a rig's cameras, in the head's frame.
std_msgs/Header header
bool[4] seen
geometry_msgs/Point[4] position
float32[4] spread             # twice the standard deviation perpendicular to the ray, in metres
geometry_msgs/Vector3[4] ray  # the direction of the line of sight, scaled by the spread along it
