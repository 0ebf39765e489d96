# ON HUMBLE, set the global costmap's combination_method to 1. With 2, Humble omits the wearer from that costmap.
#
# Merge these keys into your Nav2 parameters. The lists are those of nav2_bringup with one entry added: if yours differ,
# keep them, and add wearer_layer before inflation_layer, and wearer to the collision monitor's sources.
# The wearer needs a dedicated layer: in a shared one, clearing the previous footprint would also clear other obstacles.
#
# sensor_frame must be the costmap's robot_base_frame: the layer ignores a cloud whose origin is outside the costmap.
# Ranges are therefore measured from the robot. Heights are z coordinates in the costmap's frame.
local_costmap:
  local_costmap:
    ros__parameters:
      plugins: [voxel_layer, wearer_layer, inflation_layer]
      wearer_layer:
        plugin: nav2_costmap_2d::ObstacleLayer
        combination_method: 1  # maximum, which preserves the other layers' obstacles
        footprint_clearing_enabled: false
        min_obstacle_height: -1.0
        max_obstacle_height: 3.0
        observation_sources: wearer trail
        wearer:
          topic: /body/obstacles
          data_type: PointCloud2
          sensor_frame: base_link
          marking: true
          clearing: false
          min_obstacle_height: -1.0
          max_obstacle_height: 3.0  # Nav2's default of 0 would discard every point
          obstacle_max_range: 1000.0
          expected_update_rate: 1.0  # seconds; the costmap is not current while the wearer's position is unknown
        trail:
          topic: /body/clearing
          data_type: PointCloud2
          sensor_frame: base_link
          marking: false
          clearing: true
          min_obstacle_height: -1000.0  # also clears after the wearer has left for another storey
          max_obstacle_height: 1000.0
          raytrace_max_range: 1000.0

global_costmap:
  global_costmap:
    ros__parameters:
      plugins: [static_layer, obstacle_layer, wearer_layer, inflation_layer]
      wearer_layer:
        plugin: nav2_costmap_2d::ObstacleLayer
        # Maximum, except that unknown cells stay unknown. On Humble, set 1: it ignores the layer with 2.
        combination_method: 2
        footprint_clearing_enabled: false
        min_obstacle_height: -1.0
        max_obstacle_height: 3.0
        observation_sources: wearer trail
        wearer:
          topic: /body/obstacles
          data_type: PointCloud2
          sensor_frame: base_link
          marking: true
          clearing: false
          min_obstacle_height: -1.0
          max_obstacle_height: 3.0  # Nav2's default of 0 would discard every point
          obstacle_max_range: 1000.0
          expected_update_rate: 1.0  # seconds; the costmap is not current while the wearer's position is unknown
        trail:
          topic: /body/clearing
          data_type: PointCloud2
          sensor_frame: base_link
          marking: false
          clearing: true
          min_obstacle_height: -1000.0  # also clears after the wearer has left for another storey
          max_obstacle_height: 1000.0
          raytrace_max_range: 1000.0

collision_monitor:
  ros__parameters:
    observation_sources: [scan, wearer]
    wearer:
      type: pointcloud
      topic: /body/obstacles
      min_height: -1.0  # above the robot's base frame
      max_height: 2.0
      enabled: true
