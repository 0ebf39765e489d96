# One camera on the forehead, with a 100° horizontal field of view. Use this file as a template for a custom rig.
cameras:
  - name: front               # its topics are cameras/front/keypoints and cameras/front/heatmaps
    position: [0.12, 0, 0.12] # metres from the head joint, at the top of the neck: forward, left, up
    rpy_degrees: [0, 30, 0]   # roll, pitch, yaw; zero is forward and upright, and positive pitch is downward
    width: 640                # width, height, distortion_model, k and d are defined as in CameraInfo
    height: 480
    distortion_model: plumb_bob  # or rational_polynomial, or equidistant for a fisheye
    k: [268.5, 0, 319.5, 0, 268.5, 239.5, 0, 0, 1]
    d: [0, 0, 0, 0, 0]
    deviation: 3              # standard deviation in pixels of a keypoint whose message specifies none
