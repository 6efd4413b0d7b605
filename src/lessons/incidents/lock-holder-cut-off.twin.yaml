# The twin of lock-holder-cut-off: there are still two holders, but the store refuses the older token.
version: 1
title: A lock holder loses Redis, with fencing
topology:
  mode: standalone
locks: { kind: watchdog, workers: 2, work: 10s, fencing: sequence }
steps:
  - { at: 1s, cut: [[w1], [m1]] }
until: 18s
expect:
  - { figure: overlaps, atLeast: 1 }
  - { figure: fenced, atLeast: 1 }
  - { figure: damaged, is: 0 }
