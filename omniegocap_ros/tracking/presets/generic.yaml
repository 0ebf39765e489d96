# ROS conventions, with every key at its default. For a new device, copy this file and pass its path as `device`.
# A direction is an axis of the tracker's own frame, such as -z, or three numbers.
world:
  forward: +x
  up: +z
  left_handed: false  # also applies to the frames below
  gravity: true       # false: the up axis is estimated from the floor in the point cloud
  metric: true        # false: the scale is estimated from the wearer's height
  euler_signs: [1, 1, 1]  # of a table's roll, pitch and yaw; -1 if the angle is opposite to the quaternion's
head:
  forward: +x
  up: +z
  offset: [0, 0, 0]   # metres from the tracker to the head joint, at the top of the neck: forward, left, up
  level: false        # true: the mount's pitch and roll are estimated while the wearer stands and looks ahead
left_hand:
  forward: +x         # towards the fingers
  up: +z              # out of the back of the hand
  offset: [0, 0, 0]   # metres from the tracker to the wrist: forward, left, up
  oriented: true      # false: only the position is used
  spread: 0.01        # twice the standard deviation of the position, in metres
right_hand: {forward: +x, up: +z}
left_foot: {forward: +x, up: +z}   # forward is towards the toes; the offset is from the tracker to the ankle
right_foot: {forward: +x, up: +z}
