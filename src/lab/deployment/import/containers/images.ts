import type { Placed } from '../container.ts';
import { baseOf } from '../files.ts';
import type { Place } from '../report.ts';
import type { Call, Status } from '../shell/program.ts';
import type { Variables } from '../variables.ts';
import { asBitnami } from './bitnami.ts';
import type { ContainerFiles } from './file-system.ts';
import type { Run } from './run.ts';

/** What a container is made from: an image that is known by its name, perhaps with a Dockerfile on top. */
export interface Image {
  name: Placed<string>;
  /** `bare` is an operating system that starts nothing by itself. */
  maker: 'official' | 'stack' | 'bitnami' | 'bare' | 'other';
  family: string | undefined;
  version: string | undefined;
  isAlpine: boolean;
  /** A Dockerfile has installed packages, so it may have any program. */
  hasPackages: boolean;
  entrypoint: Placed<string[]> | undefined;
  command: Placed<string[]> | undefined;
  variables: Variables;
  user: string;
  folder: string;
  files: ContainerFiles;
  /** Stands in for the image's own start-up scripts. */
  scriptAt?: (path: string) => ((call: Call, run: Run) => Status) | undefined;
}

const REFERENCE = /^(?:([^/]*[.:][^/]*|localhost)\/)?(.*?)(?::([^/@]*))?(?:@.*)?$/;
const OFFICIAL = /^((library|docker\/library|amd64|arm\d\dv\d|i386)\/)?redis$|^valkey\/valkey$/;
/** In a registry of the user's own. */
const MIRRORED = /(^|\/)(redis|valkey)$/;
const BITNAMI = /(?:^|\/)bitnami(?:legacy|secure)?\/(redis|valkey)(?:-(sentinel|cluster))?$/;
const BARE =
  /^(library\/)?(alpine|busybox|debian|ubuntu|centos|fedora|rockylinux|almalinux|amazonlinux|bash)$/;
const LIKE_REDIS = /redis|valkey|keydb|dragonfly|sentinel/i;
const TOOL =
  /insight|commander|exporter|proxy|predixy|admin|manager|monitor|dashboard|benchmark|[-_](g?ui|stat|cli|client)\b/i;
const RELEASE = /^(2\.8|3\.[02]|[4-9]\.\d)\.\d+$/;
/** The newest Redis in the `redis-stack` images. */
const LAST_STACK_VERSION = '7.4';

/** Whether the name of an image or a service suggests a Redis server, and not a tool for one. */
export function soundsLikeRedis(name: string): boolean {
  return LIKE_REDIS.test(name) && !isTool(name);
}

export function isTool(name: string): boolean {
  return TOOL.test(name);
}

export function imageNamed(name: Placed<string>, files: ContainerFiles): Image {
  const [, registry, path, tag = ''] = REFERENCE.exec(name.value) as RegExpExecArray;
  const image: Image = {
    name,
    maker: BARE.test(path) ? 'bare' : 'other',
    family: /redis|valkey|keydb/.exec(baseOf(path))?.[0],
    version: /^v?(\d+(?:\.\d+)*)/.exec(tag)?.[1],
    isAlpine: /alpine|busybox/.test(name.value),
    hasPackages: false,
    entrypoint: undefined,
    command: undefined,
    variables: new Map([['PATH', '/usr/local/bin:/usr/bin:/bin']]),
    user: 'root',
    folder: '',
    files,
  };
  const [, product, role] = BITNAMI.exec(path) ?? [];
  if (product) return asBitnami(image, product, role);
  if (/^redis\/redis-stack(-server)?$/.test(path)) return asStack(image);
  if (OFFICIAL.test(path) || (registry && registry !== 'docker.io' && MIRRORED.test(path)))
    return asOfficial(image);
  files.isListed = false;
  // The tag of somebody's own image may be a number of their own.
  return { ...image, version: image.family && RELEASE.test(image.version ?? '') ? image.version : undefined };
}

export function wordsAt(place: Place, ...value: string[]): Placed<string[]> {
  return { value, place };
}

function asOfficial(image: Image): Image {
  const { name, family, files } = image;
  files.makeFolder('/data', 'redis');
  files.mount({
    kind: 'volume',
    base: '',
    source: '',
    target: '/data',
    isReadOnly: false,
    place: name.place,
  });
  return {
    ...image,
    maker: 'official',
    entrypoint: wordsAt(name.place, 'docker-entrypoint.sh'),
    command: wordsAt(name.place, `${family}-server`),
    folder: '/data',
    scriptAt: (path) =>
      /^(\/usr\/local\/bin\/)?docker-entrypoint\.sh$/.test(path) ? enterOfficial : undefined,
  };
}

/** It takes options for those of the server. When root starts the server, it hands it and its folder to a plain user. */
function enterOfficial(call: Call, { image, files }: Run): Status {
  const server = `${image.family}-server`;
  const words = /^[-\u2010-\u2015]|\.conf$/.test(call.args[0] ?? '') ? [server, ...call.args] : call.args;
  const shell = call.shell.child();
  if (words[0] === server && shell.user === 'root') {
    files.allow(shell.folder, 'redis', true);
    shell.user = 'redis';
  }
  return call.start(words, shell);
}

function asStack(image: Image): Image {
  image.files.makeFolder('/data', 'root');
  return {
    ...image,
    maker: 'stack',
    version: image.version ?? LAST_STACK_VERSION,
    command: wordsAt(image.name.place, '/entrypoint.sh'),
    scriptAt: (path) => (path === '/entrypoint.sh' ? enterStack : undefined),
  };
}

function enterStack(call: Call, run: Run): Status {
  const file = run.files.kindOf('/redis-stack.conf') === 'file' ? ['/redis-stack.conf'] : [];
  const options = run.variable('REDIS_ARGS')?.split(/\s+/).filter(Boolean) ?? [];
  const folder = run.variable('REDIS_DATA_DIR') ?? '/data';
  const fixed = ['--dir', folder, '--protected-mode', 'no', '--daemonize', 'no'];
  return call.shell.start(
    ['redis-server', ...file, ...fixed, ...options],
    call.streams,
    run.placeOf('REDIS_ARGS'),
  );
}
