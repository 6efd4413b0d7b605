# A lock holder loses Redis but still reaches the database. Its watchdog cannot renew the lease,
# and a second worker gets the lock. After redisson/redisson#3636.
version: 1
title: A lock holder loses Redis
topology:
  mode: standalone
locks: { kind: watchdog, workers: 2, work: 10s, fencing: none }
steps:
  - { at: 1s, cut: [[w1], [m1]] }
until: 18s
expect:
  - { figure: overlaps, atLeast: 1 }
  - { figure: damaged, atLeast: 1 }
