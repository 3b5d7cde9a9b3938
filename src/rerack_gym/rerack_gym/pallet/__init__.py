"""Online packing: boxes arrive one by one, and are placed from above."""
