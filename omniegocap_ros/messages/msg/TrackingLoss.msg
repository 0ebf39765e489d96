# Reports that the last bodies were wrong: for example, the headset had been put down. header.stamp is the last body's.
std_msgs/Header header
float64 undetected_duration  # seconds up to header.stamp for which the bodies were wrong
