# How a skill ended.
uint8 OK=0
uint8 CANCELLED=1
uint8 BAD_GOAL=2
uint8 BUSY=3
uint8 TIMEOUT=4
uint8 SENSOR_SILENT=5
uint8 NO_SERVER=6
uint8 INTERNAL=7
uint8 NOT_FOUND=10
uint8 BLOCKED=11
uint8 OUT_OF_REACH=12
uint8 ARM_STUCK=13
uint8 GRASP_MISSED=14
uint8 NOT_HOLDING=15
uint8 ALREADY_HOLDING=16
uint8 MISPLACED=17
uint8 TOPPLED=18
uint8 NO_ROOM=19

uint8 code
string message
Belief[<=1] belief  # empty if the skill gave none
