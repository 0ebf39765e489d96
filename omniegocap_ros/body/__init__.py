"""The skeleton and its kinematics, body models in SMPL's file layout, and `Motion`."""
