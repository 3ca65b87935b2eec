%YAML:1.0
---
# A made-up camera, as OpenCV's calibration sample writes one.
image_width: 1280
image_height: 720
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 9.0e+02, 0., 6.42e+02, 0., 9.1e+02, 3.55e+02, 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 5
   cols: 1
   dt: d
   data: [ -3.0e-01, 9.0e-02, 1.0e-03, -5.0e-04, 0. ]
