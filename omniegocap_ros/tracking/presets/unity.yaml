# A headset in Unity, with controllers. The controller-to-hand rotation differs between runtimes and games, so the
# controller's rotation is used only to apply the wrist offset.
world: {forward: +z, up: +y, left_handed: true}
head: {forward: +z, up: +y, offset: [-0.062, 0, -0.097]}
left_hand: {forward: +z, up: +y, offset: [-0.07, 0, 0], oriented: false, spread: 0.035}
right_hand: {forward: +z, up: +y, offset: [-0.07, 0, 0], oriented: false, spread: 0.035}
