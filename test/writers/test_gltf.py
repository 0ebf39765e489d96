import numpy as np
import pygltflib
from scipy.spatial.transform import Rotation
from writer_support import convert_to_z_up, subsample_motion

from omniegocap_ros import api
from omniegocap_ros.body.mesh import compute_posed_mesh
from support import compute_distance

FRAME_INDEX = 10


def read_accessor(gltf, accessor_index, dtype="<f4"):
    accessor = gltf.accessors[accessor_index]
    view = gltf.bufferViews[accessor.bufferView]
    data = gltf.binary_blob()[view.byteOffset : view.byteOffset + view.byteLength]
    return np.frombuffer(data, dtype).reshape(accessor.count, -1).copy()


def compute_joint_transforms(gltf, frame_index):
    animation = gltf.animations[0]
    tracks = {
        (channel.target.node, channel.target.path): read_accessor(gltf, animation.samplers[channel.sampler].output)
        for channel in animation.channels
    }
    world_transforms = {}

    def visit_node(node_index, parent_transform):
        node = gltf.nodes[node_index]
        local_transform = np.eye(4)
        local_transform[:3, :3] = Rotation.from_quat(tracks[node_index, "rotation"][frame_index]).as_matrix()
        local_transform[:3, 3] = tracks[0, "translation"][frame_index] if node_index == 0 else node.translation
        world_transforms[node_index] = parent_transform @ local_transform
        for child_index in node.children:
            visit_node(child_index, world_transforms[node_index])

    visit_node(0, np.eye(4))
    return np.array([world_transforms[node_index] for node_index in gltf.skins[0].joints])


def compute_skinned_vertices(gltf, joint_transforms):
    attributes = gltf.meshes[0].primitives[0].attributes
    inverse_bind_matrices = read_accessor(gltf, gltf.skins[0].inverseBindMatrices).reshape(-1, 4, 4).swapaxes(1, 2)
    skinning_matrices = (joint_transforms @ inverse_bind_matrices)[read_accessor(gltf, attributes.JOINTS_0, "<u2")]
    rest_vertices = np.pad(read_accessor(gltf, attributes.POSITION), [(0, 0), (0, 1)], constant_values=1)
    weights = read_accessor(gltf, attributes.WEIGHTS_0)
    return np.einsum("vk,vkab,vb->va", weights, skinning_matrices, rest_vertices)[:, :3]


def test_glb_animation_reproduces_the_joints_and_mesh(tmp_path, motion):
    expected = subsample_motion(motion)
    gltf = pygltflib.GLTF2().load(*api.save(expected, tmp_path / "a.glb"))
    joint_transforms = compute_joint_transforms(gltf, FRAME_INDEX)
    assert compute_distance(convert_to_z_up(joint_transforms[:, :3, 3]), expected.joints[FRAME_INDEX]).max() < 1e-3

    frame = expected.select_frames(slice(FRAME_INDEX, FRAME_INDEX + 1))
    expected_vertices = compute_posed_mesh(frame.body, frame.betas, *frame.compute_smpl_parameters())[0][0]
    vertices = convert_to_z_up(compute_skinned_vertices(gltf, joint_transforms))
    assert compute_distance(vertices, expected_vertices).mean() < 2e-3
