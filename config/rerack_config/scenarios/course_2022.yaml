# The 2022 course: pink in place of red, and ArUco tags in place of digits.
robot: {x: 0, y: 0, yaw: 0}
dumbbells:
  - {color: pink, x: 1.0635, y: -0.5}
  - {color: blue, x: 1.0635, y: 0}
  - {color: green, x: 1.0635, y: 0.5}
blocks:
  - {label: 1, tag: true, x: -2.4, y: -2, yaw: 0}
  - {label: 2, tag: true, x: -2.4, y: 0, yaw: 0}
  - {label: 3, tag: true, x: -2.4, y: 2, yaw: 0}
goal: {pink: 3, green: 1, blue: 2}
