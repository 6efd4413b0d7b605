# The twin of redlock-clock-jump: there are still two holders, but the store refuses the older token.
version: 1
title: Redlock and a clock that jumps, with fencing
topology:
  mode: standalone
  masters: 5
locks: { kind: redlock, workers: 2, fencing: sequence }
steps:
  - { at: 0s, cut: [[w1], [m4, m5]] }
  - { at: 2s, shiftClock: m3, by: 60s }
until: 10s
expect:
  - { figure: overlaps, atLeast: 1 }
  - { figure: fenced, atLeast: 1 }
  - { figure: damaged, is: 0 }
