import { Random } from '../../src/sim/random.ts';

export interface FileSet {
  files: Record<string, string>;
  profiles: string[];
  /** As given with `-f`. */
  composeFiles: string[];
}

const SERVICES = ['db', 'copy', 'guard'];
const VALUES = [
  '1',
  'yes',
  '010',
  'true',
  '"a b"',
  '"$$HOME"',
  '"${A}"',
  '"$B-x"',
  '"${UNSET:-d}"',
  '"${EMPTY:-d}"',
  '"${EMPTY-d}"',
  '"${A:+set}"',
  '"${UNSET:-${B:-c}}!"',
  '"${UNSET}"',
  '"${INNER:-none}"',
];
/** Several ways to write each field, as YAML on one line. A `%` stands for a value, and a `#` for a digit. */
const FIELDS: Record<string, string[]> = {
  command: [
    'redis-server --port 700#',
    '[redis-server, --maxmemory, "${B:-#}mb"]',
    `'sh -c "echo \\"$$A\\" > x && redis-server x"'`,
    `"redis-server --save '' --dir a\\\\ b; echo lost"`,
    'null',
    '[]',
  ],
  entrypoint: ['/start#.sh', '[sh, -c]', 'null'],
  environment: [
    '{ A: %, V#: % }',
    '[V#=x, A, "W=${B}=y"]',
    '{ V#: null, B: null }',
    '{ V1: !reset null, A: !reset null, W#: % }',
  ],
  env_file: ['one.env', '[two.env, one.env]', '[{ path: none.env, required: false }]'],
  labels: ['{ l#: % }', '[l#=x, bare]'],
  volumes: [
    '[./conf#:/conf]',
    '["./conf#:/conf/:ro", data:/data]',
    '[/data, "../up:/up#:ro,z"]',
    '[{ type: tmpfs, target: /data }]',
    '[{ type: bind, source: ./x#, target: /conf, read_only: true }]',
  ],
  tmpfs: ['/tmp#', '[/run, /tmp#]'],
  ports: [
    '["700#:6379"]',
    '[6379, "127.0.0.1:700#:6379"]',
    '["7000-7002:8000-8002"]',
    '["7000-7009:6379", "53:53/udp"]',
    '[{ target: 6379, published: "700#" }]',
  ],
  networks: [
    '[front]',
    '[front, back]',
    '{ back: { aliases: [a#] } }',
    '{ front: { ipv4_address: 10.0.0.# }, back: null }',
  ],
  extra_hosts: ['["h#:10.1.1.#"]', '{ h#: 10.2.2.# }', '["gate=host-gateway"]'],
  deploy: [
    '{ replicas: # }',
    '{ resources: { limits: { pids: # } } }',
    '{ restart_policy: { condition: on-failure } }',
    '{ replicas: !reset null }',
  ],
  configs: ['[c1]', '[{ source: c2, target: /c1 }]', '[{ source: c1, target: /etc/c# }]'],
  secrets: ['[s1]', '[{ source: s2, target: /run/secrets/s1 }]'],
  restart: ['always', '"no"', 'unless-stopped', '"${POLICY:-on-failure}"'],
  profiles: ['[ha]', '[debug, ha]', '[debug]'],
  hostname: ['h#', '"h-${B:-b}"'],
  user: ['redis', '"100#"'],
  image: ['redis:7.#', '"redis:${TAG:-6}"'],
};
const DEFINITIONS = `networks: { front: {}, back: {} }
volumes: { data: {} }
configs: { c1: { file: ./c1 }, c2: { content: x } }
secrets: { s1: { file: ./s1 }, s2: { file: ./s2 } }
`;
const VARIABLES = [
  'A=top',
  'B="two words"',
  'EMPTY=',
  "export TAG='8'",
  'B=${A:-a}2 # note',
  'POLICY=always',
];
const ENV_LINES = [
  'V1=file',
  'V2="x\\ny $A"',
  "V3='$A'",
  'V4=${V1}!',
  'A=own',
  'V5 = spaced # note',
  '# V6=off',
  'V7: yaml',
];
const MAIN_NAMES = ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'];
const OTHER_NAMES = [
  'compose.override.yaml',
  'compose.override.yml',
  'docker-compose.override.yml',
  'compose.dev.yaml',
];

/** A project that uses Compose's ways of merging in a mixture that the seed decides. */
export function fileSetOf(seed: number): FileSet {
  const random = new Random(`compose ${seed}`);
  const some = <T>(items: readonly T[], share: number): T[] => items.filter(() => random.fraction() < share);
  const chance = (share: number): boolean => random.fraction() < share;
  const fieldLines = (tagShare: number): string[] =>
    some(Object.keys(FIELDS), 0.3).map((key) => {
      const value = random
        .pick(FIELDS[key])
        .replace(/#/g, () => String(1 + random.below(3)))
        .replace(/%/g, () => random.pick(VALUES));
      if (key === 'image' || value.includes('!reset') || !chance(tagShare)) return `${key}: ${value}`;
      return chance(0.5) || value === 'null' ? `${key}: !reset null` : `${key}: !override ${value}`;
    });
  const service = (name: string, lines: string[]): string =>
    `  ${name}:\n${[...lines, 'init: true'].map((line) => `    ${line}\n`).join('')}`;
  const whole = (name: string, extra: string[] = []): string => {
    const lines = fieldLines(extra.length > 0 ? 0.2 : 0);
    return service(name, [
      ...extra,
      ...lines,
      ...(lines.some((line) => line.startsWith('image')) ? [] : ['image: redis']),
    ]);
  };
  const inheritance = (name: string): string[] =>
    random.pick([
      [],
      [],
      ['<<: *common'],
      ['extends: { file: base/base.yaml, service: child }'],
      name === 'db' ? [] : ['extends: db'],
    ]);
  const includes = chance(0.4);
  const overrides = (): string =>
    `services:\n${[random.pick(SERVICES), ...some(['extra'], includes ? 0.5 : 0)].map((name) => service(name, fieldLines(0.3))).join('')}`;
  const main = (): string =>
    (includes
      ? random.pick([
          'include: [part/part.yaml]\n',
          'include: [{ path: [part/part.yaml, part/more.yaml], env_file: one.env }]\n',
        ])
      : '') +
    `x-common: &common\n${[...fieldLines(0), 'init: true'].map((line) => `  ${line}\n`).join('')}` +
    `services:\n${SERVICES.map((name) => whole(name, inheritance(name))).join('')}${DEFINITIONS}` +
    (chance(0.2) ? `---\n${overrides()}` : '');

  const [mains, others] = [[random.pick(MAIN_NAMES), random.pick(MAIN_NAMES)], some(OTHER_NAMES, 0.5)];
  const chosen = [mains[0], ...some(others, 0.7).toReversed()];
  const settings = [
    ...some([`COMPOSE_FILE=${chosen.join(':')}`], 0.2),
    ...some(['COMPOSE_PROFILES=debug'], 0.3),
  ];
  const files = Object.fromEntries([
    ...mains.map((name) => [name, main()]),
    ...others.map((name) => [name, overrides()]),
    ['base/base.yaml', `services:\n${whole('parent')}${whole('child', ['extends: { service: parent }'])}`],
    ['.env', [...some(VARIABLES, 0.6), ...settings].join('\n')],
    ...['', 'base/', 'part/'].flatMap((folder) =>
      ['one', 'two'].map((name) => [`${folder}${name}.env`, some(ENV_LINES, 0.5).join('\n')]),
    ),
    ...(includes
      ? [
          ['part/part.yaml', `services:\n${whole('extra')}`],
          ['part/more.yaml', `services:\n${service('extra', fieldLines(0.3))}`],
          ['part/.env', 'A=part\nINNER=part'],
        ]
      : []),
  ] as [string, string][]);
  return { files, profiles: some(['ha', '*'], 0.3), composeFiles: chance(0.2) ? chosen : [] };
}
