# OpenVINS: the IMU's pose on odomimu, with z along the camera's optical axis. Calibration estimates the roll.
# For another IMU, copy this file, and set `forward` to the camera's z axis in the IMU's frame: the third column of
# T_imu_cam in kalibr_imucam_chain.yaml.
# The offset assumes a camera on the forehead. Measure the actual offset, and set `head_offset`.
head: {forward: +z, up: -y, offset: [-0.12, 0, -0.15], level: true}
