# The shop's 20,000 items were all cached 58 s before time 0, for 60 s. Its database answers 1,000 a second.
version: 1
title: Avalanche
topology: { mode: standalone }
app:
  items: 20000
  ttl: 60s
  age: 58s
  database: { autoRestart: 2s }
  traffic:
    visitors: { rate: 6000, zipf: 0.7 }
until: 8s
expect:
  - { figure: errors, before: 1.9s, is: 0 }
  - { log: [piling up, caller has hung up, Out of memory, Database ready, Out of memory] }
variants:
  - name: jitter
    app: { remedies: { jitter: true } }
    expect: [{ figure: peakQueries, atMost: 1000 }, { figure: errors, is: 0 }]
  - name: warmUp
    steps: [{ at: 4s, warm: all }]
    expect: [{ figure: collapses, is: 1 }, { figure: errors, after: 7s, is: 0 }]
  - name: shedLoad
    steps: [{ at: 4s, traffic: visitors, shed: 90% }]
    expect:
      - { figure: collapses, is: 1 }
      - { figure: errors, after: 7s, is: 0 }
      - { figure: refused, before: 4s, is: 0 }
      - { figure: refused, after: 4s, atLeast: 1 }
  - name: rateLimit
    app: { remedies: { rateLimit: true } }
    expect:
      - { figure: collapses, is: 0 }
      - { figure: wastedQueries, is: 0 }
      - { figure: cacheHitRatio, after: 7s, atLeast: 45% }
      - { error: Turned away by the rate limit }
  - name: breaker
    app: { remedies: { breaker: true } }
    expect: [{ figure: collapses, is: 0 }, { log: Circuit breaker opened }]
