uint8 OTHER=0
uint8 STANDING=1
uint8 SITTING=2
uint8 CROUCHING=3
uint8 LAYING=4

std_msgs/Header header
uint8 posture
