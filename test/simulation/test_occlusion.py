from dataclasses import replace

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.mesh import compute_posed_mesh
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.geometry.vectors import normalize_vectors
from omniegocap_ros.simulation.occlusion import OcclusionChecker
from omniegocap_ros.tracking.events import Role


def test_body_occludes_a_wrist_from_a_camera_behind_the_head(motion):
    frame = motion.select_frames(slice(260, 261))
    (world_vertices,), _ = compute_posed_mesh(frame.body, frame.betas, *frame.compute_smpl_parameters())
    vertices = (world_vertices - frame.head_position) @ frame.head_rotation[0]
    cues = (frame.joints[0, sk.CUE_JOINTS] - frame.head_position) @ frame.head_rotation[0]
    front_camera = load_rig("front-rear")[0]
    rear_camera = replace(front_camera, position=-0.6 * normalize_vectors(cues[Role.RIGHT_WRIST]) + [0, 0, 0.05])
    _, is_in_view = rear_camera.project_points(cues)
    assert is_in_view[Role.RIGHT_WRIST]

    is_visible = OcclusionChecker(frame.body).find_visible_cues([front_camera, rear_camera], vertices, cues)
    assert is_visible[:, Role.RIGHT_WRIST].tolist() == [True, False]
