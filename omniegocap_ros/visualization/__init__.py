"""The mannequin mesh, and its software renderer."""
