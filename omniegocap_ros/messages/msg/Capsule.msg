# The points within radius (metres) of the line segment from start to end.
string name
float32 horizon  # forecast horizon in seconds; 0 for the current pose
geometry_msgs/Point start
geometry_msgs/Point end
float64 radius
