# A camera frame as the detector read it.
float64 stamp_s
uint8[] jpeg
uint32 width
uint32 height
float64 focal  # pixels, as are the next two
float64 centre_x
float64 centre_y
Detection[] detections
