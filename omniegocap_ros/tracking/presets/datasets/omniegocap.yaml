# OmniEgoCap's input files: SMPL-H's joint frames, whose rest pose has x left, y up and z forward, with the palms down.
head: {forward: +z, up: +y}
left_hand: {forward: +x, up: +y}
right_hand: {forward: -x, up: +y}
