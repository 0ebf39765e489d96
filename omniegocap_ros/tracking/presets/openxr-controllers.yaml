# An OpenXR headset with controllers' grip poses, whose origin is in the palm. The grip's -z points from the little finger
# to the thumb, and its +x points out of the left palm and into the right palm.
world: {forward: -z, up: +y}
head: {forward: -z, up: +y, offset: [-0.062, 0, -0.097]}
left_hand: {forward: -y, up: -x, offset: [-0.07, 0, 0.02], spread: 0.025}
right_hand: {forward: -y, up: +x, offset: [-0.07, 0, 0.02], spread: 0.025}
