# The twin of ghost-sentinels: each new sentinel is told to forget the dead.
version: 1
title: SENTINEL RESET forgets the dead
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
  - { at: 7s, run: SENTINEL RESET mymaster, node: s4 }
  - { at: 8s, run: SENTINEL RESET mymaster, node: s5 }
  - { at: 9s, run: SENTINEL RESET mymaster, node: s6 }
  - { at: 21s, kill: m1 }
until: 36s
expect:
  - { log: [+odown, +elected-leader, +switch-master] }
  - { master: [r1, r2] }
