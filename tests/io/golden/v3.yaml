value:
  node:
    translation:
    - 1.0
    - 2.0
    - 3.0
    rotation:
      x: 0.5
      "y": -0.5
      z: 0.5
      w: 0.5
    scale:
    - -2.0
    - 0.1
    - 4.0
  listed:
    translation:
    - 1.0
    - 2.0
    - 3.0
    rotation:
    - 0.5
    - -0.5
    - 0.5
    - 0.5
    scale:
    - -2.0
    - 0.1
    - 4.0
  planar:
    rotation:
    - - 0.6
      - -0.8
    - - 0.8
      - 0.6
    translation:
    - 5.0
    - -7.0
