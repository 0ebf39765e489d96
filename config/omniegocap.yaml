# Parameters for all the nodes. Copy this file, uncomment what you need, and pass it as config:=PATH.
# docs/reference.md lists every parameter with its default. Launch arguments of the same names override this file.
/**:
  ros__parameters:
    units: m                         # of input positions. ROS 2 rejects a file without any parameter
    # use_sim_time: true

    # The tracker
    # webxr: true                    # a headset's browser; needs no other parameter
    # device: openxr                 # a preset's name, or the path of a preset file
    # head_topic: /xr/head_pose      # or tf:head
    # left_topic: /hands/left/wrist_pose
    # right_topic: /hands/right/wrist_pose
    # hand_frame: world              # overrides a wrong frame_id in the hands' headers
    # head_offset: "-0.12, 0, -0.15" # from the tracker to the top of the neck: forward, left, up, in metres
    # head_clock: separate           # if the head's stamps are up to 30 s behind the node's clock without a delay
    # body_timeout: 0.16             # the age, in seconds, above which the occupied space is stale

    # The floor. None of these is required, but a known floor lowers the error: see docs/ground.md
    # points_topic: /slam/map_points
    # floor: 0.0                     # the floor's height in the tracker's world, in metres
    # height: 1.75                   # the wearer's height in metres; requires 1 s of standing

    # Robot planners
    # target_frame: map
    # alignment: touch               # or tf, or identity
    # touch_points: "0.5,0,0.8; 1.5,0,0.8; 0.5,1,0.8"
    # body_parts: upper_body        # or names and groups, such as "head, arms"
    # confidence: 0.99
    # moveit: true
    # moveit_topic: /arm/collision_object
    # nav2: true
    # hri: true

    # Body-facing cameras
    # rig: front-rear                # an example rig's name, or the path of a rig file
