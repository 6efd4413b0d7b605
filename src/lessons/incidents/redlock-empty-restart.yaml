# Redlock on five masters. w1 holds three; one restarts without its data, and w2 wins a majority
# too. After antirez.com/news/101.
version: 1
title: Redlock and a master that forgets
topology:
  mode: standalone
  masters: 5
  config: { appendonly: 'no', appendfsync: always }
locks: { kind: redlock, workers: 2 }
steps:
  - { at: 0s, cut: [[w1], [m4, m5]] }
  - { at: 2s, restart: m3 }
until: 10s
expect:
  - { figure: overlaps, before: 2s, is: 0 }
  - { figure: overlaps, atLeast: 1 }
  - { figure: damaged, atLeast: 1 }
