# EgoDex: the `vision-pro` preset with the main camera, on optical axes, as the head. The offset is an estimate.
world: {forward: -z, up: +y}
head: {forward: +z, up: -y, offset: [-0.11, 0, -0.08]}
left_hand: {forward: +x, up: -y}
right_hand: {forward: -x, up: +y}
