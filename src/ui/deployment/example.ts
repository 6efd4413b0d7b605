import type { Arrangement, GivenFile } from '../../worker/deployment.ts';

const COMPOSE = `x-redis: &redis
  image: redis:7.2
  restart: unless-stopped

services:
  primary:
    <<: *redis
    command: redis-server --appendonly yes
  replica:
    <<: *redis
    command: redis-server --appendonly yes --replicaof primary 6379
    deploy: { replicas: 2 }
  sentinel:
    <<: *redis
    command: redis-sentinel /etc/redis/sentinel.conf
    volumes: [./sentinel.conf:/etc/redis/sentinel.conf]
    deploy: { replicas: 3 }
  shop:
    image: example/shop
`;

const SENTINEL_CONF = `sentinel resolve-hostnames yes
sentinel monitor shop primary 6379 2
sentinel down-after-milliseconds shop 5000
sentinel failover-timeout shop 20000
`;

export const EXAMPLE_FILES: GivenFile[] = [
  { name: 'compose.yaml', content: COMPOSE },
  { name: 'sentinel.conf', content: SENTINEL_CONF },
];

/** It has a flaw for the drill to find. */
export const EXAMPLE_ARRANGEMENT: Arrangement = {
  placement: { m1: 'a', s1: 'a', s2: 'a', r1: 'b', r2: 'c', s3: 'c' },
  zones: {},
};
