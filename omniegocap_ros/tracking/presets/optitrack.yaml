# A rigid body on a headset in OptiTrack Motive, y up, defined while the headset faced +z.
world: {forward: +z, up: +y}
head: {forward: +z, up: +y, offset: [-0.08, 0, -0.12]}
