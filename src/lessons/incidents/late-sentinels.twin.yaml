# The twin of late-sentinels: a longer down-after also tolerates older data.
version: 1
title: A longer down-after accepts older replicas
topology:
  mode: sentinel
  sentinelConfig: { down-after-milliseconds: 5000 }
steps:
  - { at: 1s, stop: s1 }
  - { at: 1s, stop: s2 }
  - { at: 1s, stop: s3 }
  - { at: 2s, kill: m1 }
  - { at: 22s, restart: s1 }
  - { at: 22.3s, restart: s2 }
  - { at: 22.6s, restart: s3 }
until: 32s
expect:
  - { noLog: no-good-slave }
  - { master: [r1, r2] }
