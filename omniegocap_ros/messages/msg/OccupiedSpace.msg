# The volume that the wearer may occupy, at the current time and at each forecast horizon.
# This is not a certified safety function.
uint8 UNKNOWN=0  # no body since the node started; one capsule covers the whole workspace, and age is infinite
uint8 TRACKED=1
uint8 STALE=2    # the last body is older than body_timeout
uint8 CLEARED=3  # the user called planner_node/clear

std_msgs/Header header  # the stamp is on the head's clock: that of the body, advanced to the present if it is stale
bool stale              # false only in the state TRACKED
float32 age             # seconds from taking the head sample to publishing this message; the radii increase with it
Capsule[] capsules      # empty only in the state CLEARED
uint8 state
float64 publish_time    # seconds on the publisher's ROS clock. The age at the time t is age + t - publish_time
float64 min_z           # the capsules are clipped below this z, the ground less its uncertainty; -inf without a body
