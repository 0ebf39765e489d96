# An HTC Vive with wands, as OpenVR reports them: the origin is at the ring, and the handle extends along +z.
# The grip differs between wearers, so a wand's rotation is used only to apply the wrist offset.
world: {forward: -z, up: +y}
head: {forward: -z, up: +y, offset: [-0.062, 0, -0.097]}
left_hand: {forward: -z, up: +y, offset: [-0.17, 0.037, 0.03], oriented: false, spread: 0.035}
right_hand: {forward: -z, up: +y, offset: [-0.17, -0.037, 0.03], oriented: false, spread: 0.035}
