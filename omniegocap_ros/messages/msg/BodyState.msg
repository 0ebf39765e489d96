# One frame of the wearer's body. header.frame_id is metric, right-handed and z up.
# Joints are SMPL's first 22, in its order: pelvis, left_hip, right_hip, spine1, left_knee, right_knee, spine2,
# left_ankle, right_ankle, spine3, left_foot, right_foot, neck, left_collar, right_collar, head, left_shoulder,
# right_shoulder, left_elbow, right_elbow, left_wrist, right_wrist.
std_msgs/Header header
uint32 segment                             # increments after each loss of tracking
geometry_msgs/Point[22] joints
geometry_msgs/Quaternion[22] orientations  # in the T-pose, each has x forward, y left and z up
float32[22] radius95                       # 95% bound on each joint's position error, in metres
bool[4] observed                           # left wrist, right wrist, left ankle, right ankle
geometry_msgs/Pose head                    # the tracked head pose, after calibration
float64 floor                              # z of the ground under the wearer, in metres

# 22 joints and radii per horizon. Horizons are in seconds after header.stamp. Empty in an offline reconstruction.
float32[] forecast_horizons
geometry_msgs/Point[] forecast_joints
float32[] forecast_radius95

# SMPL parameters, as in AMASS. betas is zero for the open body, whose shape is open_betas.
string body_model
float64[16] betas
float64[16] open_betas
float64[3] root_orient
float64[63] pose_body
float64[3] trans

# header.stamp is on the head's clock, which may not be the ROS clock. Both fields are 0 in a written bag.
float64 age           # seconds from taking the head sample to publishing this message
float64 publish_time  # seconds on the publisher's ROS clock

float32[4] contacts  # probability of ground contact: left ankle, right ankle, left toe, right toe
float32[22] radius_margin  # the part of radius95 that covers an uncertain setup, floor or world jump, in metres
