"""The space that the wearer may occupy, in the frames and formats that robot planners use."""
