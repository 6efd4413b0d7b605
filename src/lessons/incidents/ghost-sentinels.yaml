# Three new sentinels take over from the old three, which are never forgotten. Six are known, so a
# leader needs four votes, and three are alive. After redis/redis#7753.
version: 1
title: Dead sentinels still count
topology:
  mode: sentinel
  sentinelConfig: { down-after-milliseconds: 2000 }
steps:
  - { at: 1s, add: s4, role: sentinel }
  - { at: 1s, add: s5, role: sentinel }
  - { at: 1s, add: s6, role: sentinel }
  - { at: 6s, remove: s1 }
  - { at: 6s, remove: s2 }
  - { at: 6s, remove: s3 }
  - { at: 21s, kill: m1 }
until: 36s
expect:
  - { log: [+odown, +try-failover, -failover-abort-not-elected] }
  - { noLog: +elected-leader }
  - { not: { master: [m1, r1, r2] } }
