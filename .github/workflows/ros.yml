name: ROS 2
on: [push, pull_request]
jobs:
  colcon:
    runs-on: ubuntu-latest
    container: ros:${{ matrix.distro }}-ros-base
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy, kilted, lyrical]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install dependencies
        run: |
          apt-get update
          apt-get install -y python3-venv libusb-1.0-0 libegl1 libgl1 libx11-6 libudev1 \
            ros-${{ matrix.distro }}-{launch-pytest,moveit-msgs}
      - name: Install hri_msgs, which is not released for Kilted
        if: matrix.distro != 'kilted'
        run: apt-get install -y ros-${{ matrix.distro }}-hri-msgs
      - name: Build with colcon, and run the node and launch tests
        run: |
          source /opt/ros/${{ matrix.distro }}/setup.bash
          make dev
          REQUIRE_ROS=1 make test-nodes
