%YAML:1.0
K:!!opencv-matrix
  rows:1 # a:b
  data:[1, {x:'y'}]
l:
- "a"
