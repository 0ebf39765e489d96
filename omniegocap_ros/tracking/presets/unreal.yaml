# A headset in Unreal Engine, with motion controllers. The engine's unit is the centimetre, so set `units`.
# A controller's rotation is used only to apply the wrist offset. FRotator's roll and pitch are opposite to FQuat's.
world: {forward: +x, up: +z, left_handed: true, euler_signs: [-1, -1, 1]}
head: {forward: +x, up: +z, offset: [-0.062, 0, -0.097]}
left_hand: {offset: [-0.07, 0, 0], oriented: false, spread: 0.035}
right_hand: {offset: [-0.07, 0, 0], oriented: false, spread: 0.035}
