format_version: 1
device: generic
input_frame: odom
T_output_input:
- [1.0, 0.0, 0.0, 0.0]
- [0.0, 1.0, 0.0, 0.0]
- [0.0, 0.0, 1.0, 0.0]
- [0.0, 0.0, 0.0, 1.0]
R_device_head:
- [1.0, 0.0, 0.0]
- [0.0, 1.0, 0.0]
- [0.0, 0.0, 1.0]
head_offset: [0.0, 0.0, 0.0]
floor: -1.520028829574585
height: 1.7
method: cloud
