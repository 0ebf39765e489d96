# Apple Vision Pro through VisionProTeleop, which turns the world and the head to z up, and leaves the wrists' axes.
head: {forward: +y, up: +z, offset: [-0.062, 0, -0.097]}
left_hand: {forward: +x, up: -y}
right_hand: {forward: -x, up: +y}
