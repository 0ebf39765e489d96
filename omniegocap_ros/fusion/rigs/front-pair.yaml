# Two 170° fisheye cameras at the front, pitched down. front.yaml documents the keys.
cameras:
  - &fisheye
    name: front_left
    position: [0.12, 0.1, 0.1]
    rpy_degrees: [0, 75, 0]
    width: 512
    height: 512
    distortion_model: equidistant
    k: [172.56, 0, 255.5, 0, 172.56, 255.5, 0, 0, 1]
  - {<<: *fisheye, name: front_right, position: [0.12, -0.1, 0.1]}
