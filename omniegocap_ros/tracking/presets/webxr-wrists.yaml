# The output of webxr_node and of `serve --record`: OpenXR's wrist joints, which may be derived from controllers' grip poses.
world: {forward: -z, up: +y}
head: {forward: -z, up: +y, offset: [-0.062, 0, -0.097]}
left_hand: {forward: -z, up: +y, spread: 0.025}
right_hand: {forward: -z, up: +y, spread: 0.025}
