import { describe, expect, test } from 'vitest';
import { imported } from './testing.ts';

describe('passwords', () => {
  const service = (line) => `services:\n  r:\n    image: redis\n    ${line}\n`;
  test.each([
    'requirepass hunter2\nmasterauth hunter2\nuser app on >hunter2 ~*\nrename-command CONFIG hunter2\nport 1',
    'port 1\nuser hunter2 on hunter2',
    'port 1\nuser app on #hunter2 ~*\nmasteruser hunter2',
    'sentinel monitor m 10.0.0.1 6379 2\nsentinel rename-command m CONFIG hunter2\nsentinel auth-user m hunter2',
    'port 1\nrequirepass hunter2 # mine',
    'port 1\nrequirepass "hunter2',
    'port 1\nrequirepas hunter2',
    'port 1\nrequirepass=hunter2',
    'port 1 // password hunter2',
    'port 1\nreplicaof redis://:hunter2@db 6379',
    'sentinel monitor m 10.0.0.1 6379 2\nsentinel auth-pass m hunter2\nsentinel sentinel-pass hunter2\nsentinel auth-pass hunter2',
    'redis-cli -a hunter2:1 -u redis://x:hunter2@a:1 --cluster create a:1 b:1 c:1',
    service('command: redis-server --requirepass --hunter2 --masterauth ${P:-hunter2}'),
    service('command: [redis-server, "--requirepass hunter2"]'),
    service('command: sh -c "redis-cli -a hunter2 ping; redis-server --requirepass a$hunter2"'),
    service('environment: [REDIS_PASSWORD=hunter2, "URL=redis://:hunter2@r"]'),
    service('environment: { P: *hunter2 }'),
    service('environment: { P: "a" hunter2 }'),
  ])('%#: none reaches the scenario or the report', (given) => {
    const result = imported({ given });
    expect(result.notes.length).toBeGreaterThan(0);
    expect(JSON.stringify(result)).not.toMatch(/hunter2/i);
  });
});
