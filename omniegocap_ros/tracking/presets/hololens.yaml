# HoloLens 2 through Windows.Perception: the head pose and the wrist joints, in a right-handed world.
# For a log from Unity, use `unity`.
world: {forward: -z, up: +y}
head: {forward: -z, up: +y, offset: [-0.062, 0, -0.097]}
left_hand: {forward: -z, up: +y}
right_hand: {forward: -z, up: +y}
