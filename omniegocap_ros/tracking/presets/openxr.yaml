# An OpenXR headset: the view pose, and the wrist joints of its hand tracking.
world: {forward: -z, up: +y}
head: {forward: -z, up: +y, offset: [-0.062, 0, -0.097]}
left_hand: {forward: -z, up: +y}
right_hand: {forward: -z, up: +y}
