value:
  matrix:
  - - 1.0
    - 0.1
    - 5.0
  - - 0.0
    - -2.5
    - 7.0
  unusual:
  - 0.1
  - -0.0
  - "inf"
  - "-inf"
  integers:
  - 7
  - "18446744073709551615"
  quaternion:
    x: 0.5
    "y": -0.5
    z: 0.5
    w: 0.5
  viewport:
    x: 0.0
    "y": 0.0
    width: 640.0
    height: 480.0
    min_depth: 0.0
    max_depth: 1.0
  projections:
  - perspective:
      fov_y: 0.75
      aspect: 2.0
      near: 0.5
      far: 7.0
  - perspective:
      fov_y: 0.75
      aspect: 2.0
      near: 0.5
  - frustum:
      left: -1.0
      right: 2.0
      bottom: -3.0
      top: 4.0
      near: 0.5
      far: 7.0
  - frustum:
      left: -1.0
      right: 2.0
      bottom: -3.0
      top: 4.0
      near: 0.5
  - orthographic:
      left: -1.0
      right: 2.0
      bottom: -3.0
      top: 4.0
      near: 0.5
      far: 7.0
  - pinhole:
      fx: 5.0
      fy: 6.0
      cx: 3.0
      cy: 2.0
      skew: 0.25
      width: 7.0
      height: 4.0
      near: 0.5
      far: 7.0
  aimed:
    look_at:
      eye:
      - 1.0
      - 2.0
      - 3.0
      target:
      - 0.0
      - 0.0
      - 0.0
      up:
      - 0.0
      - 1.0
      - 0.0
    projection:
      perspective:
        fov_y: 0.75
        aspect: 2.0
        near: 0.5
    convention: webgpu
  posed:
    pose:
      rotation:
      - - 0.0
        - -1.0
        - 0.0
      - - 1.0
        - 0.0
        - 0.0
      - - 0.0
        - 0.0
        - 1.0
      translation:
      - 1.0
      - 2.0
      - 3.0
    projection:
      perspective:
        fov_y: 0.75
        aspect: 2.0
        near: 0.5
    convention:
      axes: opencv
      depth: one_to_zero
      clip_y_down: true
      window_y_down: true
