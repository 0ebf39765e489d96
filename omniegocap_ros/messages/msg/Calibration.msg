# header.frame_id is the output world frame. header.stamp is the time from which this calibration applies.
std_msgs/Header header
bool valid
string status                # why calibration is incomplete, if valid is false
string status_code           # the code of `status`; see docs/troubleshooting.md
string device
string input_frame
float64[16] t_output_input   # row-major 4x4 transform; may include a scale and a reflection
float64[9] r_device_head     # row-major 3x3 matrix
float64[3] head_offset       # from the tracker to the head joint: forward, left, up, in metres
float64 floor                # z of the floor plane in the output world frame, in metres
float64 height               # the wearer's height in metres; 0 if not set
string method                # the source of the floor estimate: given, cloud or standing
float64 standing_head_height # as measured, in metres above the floor; 0 if not measured
float64 estimated_height     # the stature fitted to the motion, in metres; 0 if there is none, or if height is set
string preset_digest         # identifies the preset's world and head settings; may be empty
# Estimated from the motion; see docs/calibration.md. The latest values are on body/calibration.
string[] correction_names    # head_offset, head_tilt or hand_offset
float64[] correction_values  # three for each name, in metres or radians
float64[] correction_radii   # one for each name: the 95% bound on the remaining error; inf before any estimate
