# An OpenXR headset with controllers' aim poses, whose -z is the pointing ray. The ray's origin and its angle to the hand
# differ between controllers, so the offset is an estimate, and the rotation is used only to apply it.
world: {forward: -z, up: +y}
head: {forward: -z, up: +y, offset: [-0.062, 0, -0.097]}
left_hand: {forward: -z, up: +y, offset: [-0.13, 0.025, -0.02], oriented: false, spread: 0.06}
right_hand: {forward: -z, up: +y, offset: [-0.13, -0.025, -0.02], oriented: false, spread: 0.06}
