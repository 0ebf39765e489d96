# One camera's detections of the left wrist, right wrist, left ankle and right ankle.
# header.stamp is the stamp of the source image.
std_msgs/Header header
float32[4] x           # in pixels of the unrectified image
float32[4] y
float32[4] confidence  # from 0 to 1; a value below 0.3 means not detected
float32[4] deviation   # standard deviation in pixels; 0 selects the rig file's value
