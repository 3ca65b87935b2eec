# A made-up IMU, as Kalibr's imu.yaml describes one. The noises are densities, per root of a hertz.
accelerometer_noise_density: 0.002
accelerometer_random_walk: 0.003
gyroscope_noise_density: 0.0002
gyroscope_random_walk: 0.00002
rostopic: /imu0
update_rate: 200.0
