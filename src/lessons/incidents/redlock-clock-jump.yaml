# Redlock on five masters. w1 holds three; the clock of one jumps, its key expires, and w2 wins a
# majority too. After antirez.com/news/101.
version: 1
title: Redlock and a clock that jumps
topology:
  mode: standalone
  masters: 5
locks: { kind: redlock, workers: 2, fencing: none }
steps:
  - { at: 0s, cut: [[w1], [m4, m5]] }
  - { at: 2s, shiftClock: m3, by: 60s }
until: 10s
expect:
  - { figure: overlaps, before: 2s, is: 0 }
  - { figure: overlaps, atLeast: 1 }
  - { figure: damaged, atLeast: 1 }
