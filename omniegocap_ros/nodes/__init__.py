"""ROS 2 adapters. Each node decodes messages, calls the library, and publishes the result."""
