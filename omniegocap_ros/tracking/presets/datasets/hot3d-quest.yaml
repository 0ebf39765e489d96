# HOT3D's Quest 3: the midpoint of its two front tracking cameras, whose images have x down. The offset is an estimate,
# and the cameras are assumed to be level.
world: {forward: -z, up: +y}
head: {forward: +z, up: -x, offset: [-0.12, 0, -0.07]}
