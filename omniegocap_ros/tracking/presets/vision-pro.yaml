# Apple Vision Pro: the device anchor and the wrist joints, in visionOS's own y-up world.
world: {forward: -z, up: +y}
head: {forward: -z, up: +y, offset: [-0.062, 0, -0.097]}
left_hand: {forward: +x, up: -y}
right_hand: {forward: -x, up: +y}
