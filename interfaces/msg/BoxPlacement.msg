# A box's lowest corner, and its extents along x, y and z after rotation.
int32 pallet  # counts from 0
int32 index  # of the box on its pallet, from 0
float64 x
float64 y
float64 z
float64 length
float64 width
float64 height
float64 utilisation  # of the pallet's volume, with this box
