value:
  twist:
    linear:
    - 1.0
    - 2.0
    - 3.0
    angular:
    - 0.5
    - -0.25
    - 0.0
  point:
  - 1.0
  - 2.0
  - 3.0
  offset:
  - 0.5
  - -0.25
  - 0.0
  pose:
    to: world
    from: body
    rotation:
    - - 0.0
      - 0.0
      - 1.0
    - - 1.0
      - 0.0
      - 0.0
    - - 0.0
      - 1.0
      - 0.0
    translation:
    - 1.0
    - 2.0
    - 3.0
  no_distortion:
    radial_tangential: []
  lenses:
  - matrix:
    - - 500.0
      - 0.0
      - 320.5
    - - 0.0
      - 510.0
      - 240.0
    - - 0.0
      - 0.0
      - 1.0
  - matrix:
    - - 500.0
      - 0.0
      - 320.5
    - - 0.0
      - 510.0
      - 240.0
    - - 0.0
      - 0.0
      - 1.0
    distortion:
      radial_tangential:
      - -0.25
      - 0.125
      - 0.0078125
      - -0.00390625
  - matrix:
    - - 500.0
      - 0.0
      - 320.5
    - - 0.0
      - 510.0
      - 240.0
    - - 0.0
      - 0.0
      - 1.0
    distortion:
      radial_tangential:
      - -0.25
      - 0.125
      - 0.0078125
      - -0.00390625
      - 0.0
  - matrix:
    - - 500.0
      - 0.0
      - 320.5
    - - 0.0
      - 510.0
      - 240.0
    - - 0.0
      - 0.0
      - 1.0
    distortion:
      radial_tangential:
      - -0.25
      - 0.125
      - 0.0078125
      - -0.00390625
      - 0.0
      - 0.5
      - 0.25
      - 0.0625
  - matrix:
    - - 500.0
      - 0.0
      - 320.5
    - - 0.0
      - 510.0
      - 240.0
    - - 0.0
      - 0.0
      - 1.0
    distortion:
      fisheye:
      - -0.25
      - 0.125
      - 0.0078125
      - -0.00390625
