# Project Aria, generation 2. Poses are those of the front left camera. The offset is an estimate, and the wrists' axes
# are assumed to be those of generation 1.
head: {forward: [0.3383, -0.3842, 0.859], up: [0, -0.9129, -0.4082], offset: [-0.073, -0.071, -0.102]}
left_hand: {forward: +x, up: +y}
right_hand: {forward: -x, up: +y}
