# The course's world. Metres and radians.
robot: {x: 0, y: 0, yaw: 0}
dumbbells:
  - {color: red, x: 1.0635, y: -0.5}
  - {color: blue, x: 1.0635, y: 0}
  - {color: green, x: 1.0635, y: 0.5}
blocks:
  - {label: 1, x: -2.4, y: -2, yaw: 0}
  - {label: 2, x: -2.4, y: 0, yaw: 0}
  - {label: 3, x: -2.4, y: 2, yaw: 0}
obstacles: []   # each {x: -0.6, y: 1.2, size: [0.3, 0.3, 0.4]}
goal: {red: 3, green: 1, blue: 2}
