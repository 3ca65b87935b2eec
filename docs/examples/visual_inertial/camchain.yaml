# A made-up rig, as Kalibr's camchain-imucam.yaml describes one. The camera looks along the IMU's x.
cam0:
  T_cam_imu:
  - [0.0, -0.9998000066665778, 0.01999866669333308, 0.045]
  - [0.0, -0.01999866669333308, -0.9998000066665778, -0.012]
  - [1.0, 0.0, 0.0, -0.03]
  - [0.0, 0.0, 0.0, 1.0]
  cam_overlaps: []
  camera_model: pinhole
  distortion_coeffs: [-0.012, 0.035, -0.041, 0.014]
  distortion_model: equidistant
  intrinsics: [380.5, 379.8, 321.3, 243.6]
  resolution: [640, 480]
  rostopic: /cam0/image_raw
  timeshift_cam_imu: 0.0
