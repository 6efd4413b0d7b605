# The master dies while the sentinels are stopped. When they return, both replicas have been cut off
# for more than ten times down-after, and neither may be promoted. After redis/redis#5677.
version: 1
title: The sentinels come back too late
topology:
  mode: sentinel
  sentinelConfig: { down-after-milliseconds: 1000 }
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
  - { log: [+elected-leader, -failover-abort-no-good-slave] }
  - { not: { master: [m1, r1, r2] } }
