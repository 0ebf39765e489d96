"""One synthetic motion, and writers of it in the layouts that headset users save."""

import json
from functools import cache

import numpy as np
import pandas as pd
from mcap.writer import Writer
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from scipy.spatial.transform import Rotation

from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.tracking.devices import load_device_preset
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.writers.mcap_bag import write_messages

FRAME_COUNT = 150
STAMPS = np.arange(FRAME_COUNT) / 30
UNIX_START_S = 1_700_000_000
FIELDS = ("x", "y", "z", "qx", "qy", "qz", "qw")
ROLE_BY_NAME = {"left": Role.LEFT_WRIST, "right": Role.RIGHT_WRIST, "head": Role.HEAD}
CUSTOM_TYPE = "vendor_msgs/msg/Frame"
CUSTOM_DEFINITION = f"""int64 stamp_ns
vendor_msgs/Device head
vendor_msgs/Device left
vendor_msgs/Device right
{"=" * 80}
MSG: vendor_msgs/Device
float32[7] pose
int32 status
"""


@cache
def make_joint_poses():
    """Return seconds 7 to 12 of the synthetic motion as poses (150, 7) by name, NaN if unseen, with the floor at 0."""
    recording = make_synthetic_recording(12, head_rate=30, hand_rate=30)
    start_stamp = recording.get_samples(Role.HEAD)[0, 0] + 7
    poses_by_name = {}
    for name, role in ROLE_BY_NAME.items():
        samples = recording.get_samples(role)
        indices = np.rint((samples[:, 0] - start_stamp) * 30).astype(int)
        is_selected = (indices >= 0) & (indices < FRAME_COUNT)
        poses_by_name[name] = np.full((FRAME_COUNT, 7), np.nan)
        poses_by_name[name][indices[is_selected]] = samples[is_selected, 1:] - [0, 0, FLOOR_Z_M, 0, 0, 0, 0]
    return poses_by_name


def make_poses(device="generic"):
    """Return the poses that the trackers of the preset `device` report."""
    preset = load_device_preset(device)
    mounts = zip([*preset.cue_axes[:2], preset.head_axes], [*preset.cue_offsets[:2], preset.head_offset], strict=True)
    poses_by_name = {}
    for (name, joint_poses), (axes, offset) in zip(make_joint_poses().items(), mounts, strict=True):
        poses = joint_poses.copy()
        is_seen = np.isfinite(poses[:, 0])
        matrices = Rotation.from_quat(poses[is_seen, 3:]).as_matrix()
        poses[is_seen, :3] = (poses[is_seen, :3] - matrices @ offset) @ preset.world_axes.T
        poses[is_seen, 3:] = Rotation.from_matrix(preset.world_axes @ matrices @ axes.T).as_quat()
        poses_by_name[name] = poses
    return poses_by_name


def convert_rotations(poses, convert):
    """Apply `convert` to the seen rotations, and return NaN for the others."""
    is_seen = np.isfinite(poses[:, 0])
    values = convert(Rotation.from_quat(poses[is_seen, 3:]))
    result = np.full((len(poses), *values.shape[1:]), np.nan)
    result[is_seen] = values
    return result


def to_euler_poses(poses):
    """Return the position, and the angles in degrees about x, y and z, applied in the order z, x, y."""
    return np.c_[poses[:, :3], convert_rotations(poses, lambda R: R.as_euler("zxy", degrees=True)[:, [1, 2, 0]] % 360)]


def to_matrices(poses):
    matrices = np.tile(np.eye(4), (len(poses), 1, 1))
    matrices[:, :3, :3] = convert_rotations(poses, Rotation.as_matrix)
    matrices[:, :3, 3] = poses[:, :3]
    return np.nan_to_num(matrices)


def make_table(poses_by_prefix, fields=FIELDS, **time_columns):
    columns = time_columns or {"time": STAMPS}
    for prefix, poses in poses_by_prefix.items():
        columns |= {prefix + field: values for field, values in zip(fields, poses.T, strict=True)}
    return pd.DataFrame(columns)


def write_csv(path, table, preamble="", **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(preamble + table.to_csv(index=False, **options))
    return path


def write_wide_csv(path, device="generic", scale=1, **time_columns):
    scales = [scale] * 3 + [1] * 4
    poses = {f"{name}_": poses * scales for name, poses in make_poses(device).items()}
    return write_csv(path, make_table(poses, **time_columns))


def iterate_samples(device="generic"):
    """Yield `(name, stamp, pose)` of the seen samples, in arrival order."""
    poses_by_name = make_poses(device)
    for index, stamp in enumerate(STAMPS + UNIX_START_S):
        for name, poses in poses_by_name.items():
            if np.isfinite(poses[index, 0]):
                yield name, stamp, poses[index].tolist()


def make_pose_stamped(stamp, pose, frame_id="world"):
    return ros.get_message_classes().PoseStamped(header=ros.make_header(stamp, frame_id), pose=ros.make_pose(pose))


def make_tf_message(stamp, parent, child, pose):
    return ros.get_message_classes().TFMessage(transforms=[ros.make_transform(stamp, parent, child, pose)])


def write_sample_bag(path, make_message):
    """`make_message(name, stamp, pose)` returns the topic and the message of one sample."""
    messages = []
    for name, stamp, pose in iterate_samples():
        topic, message = make_message(name, stamp, pose)
        messages.append((topic, stamp, message))
    write_messages(messages, path)
    return path


def write_millisecond_stamps(path):
    def make_message(name, stamp, pose):
        message = make_pose_stamped(stamp - UNIX_START_S + 200, pose)
        message.header.stamp.nanosec //= 1_000_000
        return "/head" if name == "head" else f"/controller_{name[0]}", message

    return write_sample_bag(path, make_message)


def write_wrists_on_tf(path):
    def make_message(name, stamp, pose):
        if name == "head":
            return "/teleop/head_pose", make_pose_stamped(stamp, pose)
        return "/tf", make_tf_message(stamp, "world", f"{name}_wrist", pose)

    return write_sample_bag(path, make_message)


def write_digit_in_topic_name(path):
    def make_message(name, stamp, pose):
        return "/head_pose" if name == "head" else f"/xr2r_{name}_hand_pose", make_pose_stamped(stamp, pose)

    return write_sample_bag(path, make_message)


def write_pose_arrays(path, joint_count=25, wrist_index=0):
    def make_message(name, stamp, pose):
        if name == "head":
            return "/xr/head/pose", make_pose_stamped(stamp, pose)
        poses = [ros.make_pose([pose[0] + 0.05, *pose[1:]])] * joint_count
        poses[wrist_index] = ros.make_pose(pose)
        return f"/xr/hand_{name}/joints", ros.get_message_classes().PoseArray(ros.make_header(stamp, "world"), poses)

    return write_sample_bag(path, make_message)


def write_transform_topics(path):
    return write_sample_bag(
        path, lambda name, stamp, pose: (f"/xr/{name}/transform", ros.make_transform(stamp, "world", name, pose))
    )


def write_custom_messages(path, definition=CUSTOM_DEFINITION):
    typestore = get_typestore(Stores.EMPTY)
    typestore.register(get_types_from_msg(CUSTOM_DEFINITION, CUSTOM_TYPE))
    poses_by_name = {name: np.nan_to_num(poses).astype(np.float32) for name, poses in make_poses("openxr").items()}
    with path.open("wb") as file:
        writer = Writer(file)
        writer.start()
        schema_id = writer.register_schema(CUSTOM_TYPE, "ros2msg", definition.encode())
        channel_id = writer.register_channel("/xr/frame", "cdr", schema_id)
        for index, stamp in enumerate(STAMPS):
            stamp_ns = UNIX_START_S * 10**9 + round(stamp * 1e9)
            devices = {
                name: typestore.types["vendor_msgs/msg/Device"](pose=poses[index], status=int(poses[index].any()))
                for name, poses in poses_by_name.items()
            }
            payload = typestore.serialize_cdr(typestore.types[CUSTOM_TYPE](stamp_ns=stamp_ns, **devices), CUSTOM_TYPE)
            log_time_ns = stamp_ns + index % 3 * 5_000_000
            writer.add_message(channel_id, log_time_ns, bytes(payload), log_time_ns)
        writer.finish()
    return path


def write_labelled_tum(path):
    table = make_table({"": make_poses()["head"]}, time=STAMPS + UNIX_START_S).assign(sx=1e-4, sy=1e-4, sz=1e-4)
    return write_csv(path, table, "# columns: timestamp tx ty tz qx qy qz qw sx sy sz\n", sep=" ", header=False)


def write_euroc(path):
    fields = [*(f"p_RS_R_{axis} [m]" for axis in "xyz"), *(f"q_RS_{axis} []" for axis in "wxyz")]
    poses = make_poses()["head"][:, [0, 1, 2, 6, 3, 4, 5]]
    return write_csv(path, make_table({" ": poses}, fields, **{"#timestamp [ns]": make_unix_nanoseconds()}))


def make_unix_nanoseconds():
    return UNIX_START_S * 10**9 + np.rint(STAMPS * 1e9).astype(int)


def write_topic_echo(path):
    fields = [*(f"position.{axis}" for axis in "xyz"), *(f"orientation.{axis}" for axis in "xyzw")]
    header = {
        "%time": make_unix_nanoseconds() + np.arange(FRAME_COUNT) % 3 * 5_000_000,
        "field.header.seq": np.arange(FRAME_COUNT),
        "field.header.stamp": make_unix_nanoseconds(),
        "field.header.frame_id": "world",
    }
    return write_csv(path, make_table({"field.pose.": make_poses()["head"]}, fields, **header))


def make_aria_table(poses, suffix):
    fields = [f"{prefix}_{suffix}" for prefix in ("tx", "ty", "tz", "qx", "qy", "qz", "qw")]
    return make_table({"": poses}, fields, tracking_timestamp_us=np.rint(STAMPS * 1e6).astype(int) + 10**8)


def write_aria_trajectory(path, device="aria"):
    return write_csv(path, make_aria_table(make_poses(device)["head"], "world_device"))


def write_aria_directory(path, device="aria", trajectory="slam/closed_loop_trajectory.csv", hands="hand_tracking"):
    write_aria_trajectory(path / trajectory, device)
    poses_by_name = make_poses(device)
    R_device_world = Rotation.from_quat(poses_by_name["head"][:, 3:]).inv()
    columns = {}
    for side in ("left", "right"):
        is_seen = np.isfinite(poses_by_name[side][:, 0])
        poses = np.where(is_seen[:, None], poses_by_name[side], poses_by_name["head"])
        positions = R_device_world.apply(poses[:, :3] - poses_by_name["head"][:, :3])
        quaternions = (R_device_world * Rotation.from_quat(poses[:, 3:])).as_quat()
        columns |= dict(make_aria_table(np.c_[positions, quaternions], f"{side}_device_wrist"))
        columns[f"{side}_tracking_confidence"] = np.where(is_seen, 0.9, -1)
    write_csv(path / hands / "hand_tracking_results.csv", pd.DataFrame(columns))
    return path


def write_touch_columns(path):
    fields = [*(f"Pos{axis}" for axis in "XYZ"), *(f"Orientation{axis}" for axis in "XYZW")]
    poses = dict(zip(["LeftTouch", "RightTouch", "Head"], make_poses("openxr").values(), strict=True))
    return write_csv(path, make_table(poses, fields).assign(Buttons=0))


def write_iso_dates(path):
    dates = pd.Timestamp("2024-01-01T12:00Z") + pd.to_timedelta(STAMPS, unit="s")
    return write_wide_csv(path, timestamp=dates.strftime("%Y-%m-%dT%H:%M:%S.%fZ"))


def write_long_table(path):
    rows = [
        [stamp - UNIX_START_S, f"{name}Hand".replace("headHand", "Head"), *pose]
        for name, stamp, pose in iterate_samples()
    ]
    return write_csv(path, pd.DataFrame(rows, columns=["time", "device", *FIELDS]))


def write_device_files(path):
    fields = [*(f"pos_{axis}" for axis in "xyz"), *(f"rot_{axis}" for axis in "xyzw")]
    clocks = {"unix_time": make_unix_nanoseconds() // 10**6, "device_clock": STAMPS + 500}
    for name, poses in make_poses("openxr").items():
        file_name = "hmd_poses.csv" if name == "head" else f"{name}_controller_poses.csv"
        write_csv(path / file_name, make_table({"": poses}, fields, **clocks).dropna())
    return path


def write_euler_files(path, trial="T001"):
    fields = [f"{kind}_{axis}" for kind in ("pos", "rot") for axis in "xyz"]
    for name, poses in zip(["lefthand", "righthand", "head"], make_poses("unity").values(), strict=True):
        write_csv(path / f"{name}_movement_{trial}.csv", make_table({"": to_euler_poses(poses)}, fields).dropna())
    return path


def write_wide_euler(path):
    poses = map(to_euler_poses, make_poses("unity").values())
    poses_by_prefix = dict(zip(["lefthand_", "righthand_", "head_"], poses, strict=True))
    table = make_table(poses_by_prefix, ["px", "py", "pz", "rx", "ry", "rz"], dt=1 / 30, totalTime=STAMPS)
    return write_csv(path, table.assign(**{"": np.nan}))


def write_json_lines(path):
    poses_by_name = make_poses("openxr")
    lines = []
    for index, stamp_ns in enumerate(make_unix_nanoseconds().tolist()):
        devices = {
            name: {"pose": ",".join(map(str, poses[index]))}
            for name, poses in poses_by_name.items()
            if np.isfinite(poses[index, 0])
        }
        lines.append(json.dumps({"timeStampNs": stamp_ns, "Head": devices.pop("head"), "Controller": devices}))
    path.write_text("\n".join(lines) + "\n")
    return path


def write_nested_json(path):
    document = {}
    for name, poses in zip(["leftHand", "rightHand", "camera"], make_poses("openxr").values(), strict=True):
        records = [
            {
                "position": dict(zip("xyz", pose[:3], strict=True)),
                "rotation": dict(zip("xyz", pose[3:], strict=True)),
                "timestamp": stamp * 1000,
            }
            for stamp, pose in zip(STAMPS, to_euler_poses(poses), strict=True)
            if np.isfinite(pose[0])
        ]
        document[name] = {"poses": records, "events": [{"name": "click", "timestamp": 5}] if name == "camera" else []}
    path.write_text(json.dumps(document))
    return path


def write_matrices_without_header(path):
    poses_by_name = make_poses("openxr")
    blocks = [to_matrices(poses_by_name["head"]).reshape(-1, 16)]
    for side in ("left", "right"):
        blocks += [np.isfinite(poses_by_name[side][:, :1]), to_matrices(poses_by_name[side]).reshape(-1, 16)]
    table = pd.DataFrame(np.hstack(blocks))
    table.insert(0, "ticks", 133_500_000_000_000_000 + np.rint(STAMPS * 1e7).astype(int))
    return write_csv(path, table, header=False)


def convert_frames(joint_poses, tracker_axes, R_world_ros=None, tracker_position=0):
    """Return a tracker's matrices (N, 4, 4). Its axes, as rows, and its position are in the joint's frame."""
    T_joint_tracker = np.eye(4)
    T_joint_tracker[:3, :3] = np.transpose(tracker_axes)
    T_joint_tracker[:3, 3] = tracker_position
    T_world_ros = np.eye(4)
    if R_world_ros is not None:
        T_world_ros[:3, :3] = R_world_ros
    return T_world_ros @ to_matrices(joint_poses) @ T_joint_tracker


def write_omniegocap_input(path):
    """SMPL-H's frames have x left, y up and z forward in the T-pose, in which the fingers point sideways."""
    poses = make_joint_poses()
    left_wrists = convert_frames(poses["left"], [[1, 0, 0], [0, 0, 1], [0, -1, 0]])
    right_wrists = convert_frames(poses["right"], [[-1, 0, 0], [0, 0, 1], [0, 1, 0]])
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        path,
        head=convert_frames(poses["head"], [[0, 1, 0], [0, 0, 1], [1, 0, 0]]).astype(np.float32),
        wrist=np.stack([left_wrists, right_wrists], axis=1).astype(np.float32),
        visible=np.isfinite(np.c_[poses["left"][:, 0], poses["right"][:, 0]]),
    )
    return path
