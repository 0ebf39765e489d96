# Aria Digital Twin: the `aria` preset in a y-up world.
world: {forward: -z, up: +y}
head: {forward: [-0.0415, -0.6088, 0.7923], up: [-0.9986, -0.0, -0.0523], offset: [-0.070, -0.071, -0.099]}
left_hand: {forward: +x, up: +y}
right_hand: {forward: -x, up: +y}
