# The fields that the referee reads of ros_gz_interfaces/Contacts, for machines without ros_gz.
std_msgs/Header header
Contact[] contacts
