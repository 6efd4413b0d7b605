# The twin of stale-slot-map: the client asks for the slot map again after an error.
version: 1
title: A client that refreshes recovers too
topology:
  mode: cluster
  config: { cluster-node-timeout: 2000 }
load:
  - { name: shop, rate: 30, refresh: on-error }
steps:
  - { at: 1s, powerOff: m1 }
until: 16s
expect:
  - { master: r1 }
  - { figure: errors, after: 11s, is: 0 }
  - { figure: outage, atLeast: 2s, atMost: 9s }
