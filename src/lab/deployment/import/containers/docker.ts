// Stands in for `docker` and `docker compose` in a script on the user's machine, once every container has started.
import type { Container } from '../container.ts';
import { baseOf } from '../files.ts';
import { regexOf } from '../shell/patterns.ts';
import { type Call, type Status, UnknownOutput } from '../shell/program.ts';
import { withEscapes } from '../shell/text.ts';
import { isKnown } from '../variables.ts';
import type { Budget } from './budget.ts';
import { type Facts, rendered } from './docker-template.ts';
import { composedName } from './endpoints.ts';
import type { ContainerFiles } from './file-system.ts';
import type { Sender } from './redis-cli.ts';
import { Run } from './run.ts';

export const DOCKER = /^(docker|podman)(-compose)?$/;
const TAKES_VALUE =
  /^(-[efpuvw]|--(env|env-file|file|filter|format|index|name|net|network|profile|project-name|type|user|volume|workdir))$/;
const PS_TABLE =
  '{{.ID}}   {{.Image}}   "docker-entrypoint.s…"   1 minute ago   {{.Status}}   {{.Ports}}   {{.Names}}';
const COMPOSE_PS_TABLE =
  '{{.Name}}   {{.Image}}   "docker-entrypoint.s…"   {{.Service}}   1 minute ago   {{.Status}}   {{.Ports}}';
const SHORT_ID_LENGTH = 12;

interface Arguments {
  /** The values that were given for any of these options. An option without a value gives an empty one. */
  option: (names: RegExp) => string[];
  operands: string[];
}

/** With `endsAtOperand`, the options after the first operand belong to another program. */
function argumentsIn(args: readonly string[], endsAtOperand: boolean): Arguments {
  const [options, operands, rest] = [[] as [string, string][], [] as string[], [...args]];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (!word.startsWith('-')) {
      operands.push(word, ...(endsAtOperand ? rest.splice(0) : []));
      continue;
    }
    const [written, ...value] = word.split('=');
    const names = written.startsWith('--')
      ? [written]
      : written
          .slice(1)
          .split('')
          .map((letter) => `-${letter}`);
    for (const name of names)
      options.push([
        name,
        TAKES_VALUE.test(name) && value.length === 0 ? (rest.shift() ?? '') : value.join('='),
      ]);
  }
  return { option: (names) => options.flatMap(([name, value]) => (names.test(name) ? value : [])), operands };
}

export class Docker {
  /** Each container's files, with what this script has changed in them. */
  private readonly changed = new Map<Run, ContainerFiles>();
  private readonly names: Map<Container, string>;

  constructor(
    private readonly runs: readonly Run[],
    private readonly sender: Sender,
    private readonly budget: Budget,
  ) {
    this.names = containerNamesIn(runs, sender);
  }

  run(call: Call): Status {
    const { operands } = argumentsIn(
      baseOf(call.name).endsWith('compose') ? ['compose', ...call.args] : call.args,
      true,
    );
    const isCompose = operands[0] === 'compose';
    const [verb, ...args] = /^(compose|container)$/.test(operands[0])
      ? argumentsIn(operands.slice(1), true).operands
      : operands;
    if (verb === 'ps' || verb === 'ls') return this.list(argumentsIn(args, false), isCompose, call);
    if (verb === 'inspect') return this.inspect(argumentsIn(args, false), call);
    if (verb === 'cp') return this.copy(args, call);
    if (verb === 'exec' || (verb === 'run' && isCompose)) return this.exec(argumentsIn(args, true), call);
    // A container that is made for one command reaches the servers much as the machine does.
    const programAt = verb === 'run' ? args.findIndex((arg) => /^(\w+-cli|(ba)?sh)$/.test(arg)) : -1;
    return programAt < 0 ? call.shell.system.otherProgram(call) : call.start(args.slice(programAt));
  }

  /** By its name, its id, or the name of its service. */
  private runNamed(name = ''): Run | undefined {
    const { runs, names, sender } = this;
    const meant = composedName(name, sender.fleet)?.container;
    return (
      runs.find((run) => names.get(run.container) === name.replace(/^\//, '') || this.idOf(run) === name) ??
      runs.find(({ container }) => container.service === name) ??
      runs.find(({ container }) => container === meant)
    );
  }

  private idOf(run: Run): string {
    return String(this.runs.indexOf(run)).padStart(SHORT_ID_LENGTH, 'c');
  }

  private filesOf(run: Run): ContainerFiles {
    const files = this.changed.get(run) ?? run.files.clone(true);
    this.changed.set(run, files);
    return files;
  }

  private exec({ option, operands: [name, ...words] }: Arguments, call: Call): Status {
    const [index] = option(/^--index$/);
    const run = index
      ? this.runs.filter(({ container }) => container.service === name).at(Number(index) - 1)
      : this.runNamed(name);
    if (!run) return call.shell.system.otherProgram(call);
    const inner = new Run({ ...run.setup, budget: this.budget }, this.filesOf(run), this.sender.sent);
    inner.shell.flow = call.shell.flow;
    for (const [variable, ...value] of option(/^(-e|--env)$/).map((each) => each.split('=')))
      inner.shell.export(variable, value.join('='));
    return inner.shell.toEnd(() => call.start(words, inner.shell)).status;
  }

  private copy([source = '', destination = '']: readonly string[], call: Call): Status {
    const [name, path] = destination.split(':');
    const [run, text] = [path ? this.runNamed(name) : undefined, call.shell.read(source)];
    if (!run || !text) return undefined;
    const files = this.filesOf(run);
    const folder = path.replace(/\/$/, '');
    files.put(files.kindOf(folder) === 'folder' ? `${folder}/${baseOf(source)}` : path, text, call.place);
    return 0;
  }

  private list({ option, operands: services }: Arguments, isCompose: boolean, call: Call): Status {
    if (!isKnown(...call.args) || option(/^--services$/).length > 0) throw new UnknownOutput();
    const listed = this.runs.filter(
      (run) =>
        (!run.hasEnded || option(/^(-a|--all)$/).length > 0) &&
        (services.length === 0 || services.includes(run.container.service)) &&
        this.passes(run, option(/^(-f|--filter)$/)),
    );
    const usual =
      option(/^(-q|--quiet)$/).length > 0 ? '{{.ID}}' : `table ${isCompose ? COMPOSE_PS_TABLE : PS_TABLE}`;
    const [format = usual] = option(/^--format$/);
    if (!format.includes('{{')) throw new UnknownOutput();
    if (format.startsWith('table ')) call.print(isCompose ? 'NAME\n' : 'CONTAINER ID\n');
    for (const run of listed)
      call.print(`${rendered(withEscapes(format.replace(/^table /, '')), this.summaryOf(run))}\n`);
    return 0;
  }

  /** Several filters on names are alternatives. */
  private passes(run: Run, filters: readonly string[]): boolean {
    const name = this.names.get(run.container);
    const patterns = filters
      .filter((filter) => filter.startsWith('name='))
      .map((filter) => filter.slice('name='.length));
    const passesOther = (filter: string): boolean => {
      const [, service] = /^label=com\.docker\.compose\.service=(.*)/.exec(filter) ?? [];
      if (service === undefined && !/^name=|^status=running$/.test(filter)) throw new UnknownOutput();
      return service === undefined || service === run.container.service;
    };
    const isNamed = (pattern: string): boolean =>
      [`${name}`, `/${name}`].some((each) => regexOf(pattern, true).test(each));
    return filters.every(passesOther) && (patterns.length === 0 || patterns.some(isNamed));
  }

  private summaryOf(run: Run): Facts {
    const { container, image, setup } = run;
    const name = this.names.get(container) as string;
    const ports = container.ports.map(({ published, target }) => `0.0.0.0:${published}->${target}/tcp`);
    return {
      ID: this.idOf(run),
      Name: name,
      Names: name,
      Service: container.service,
      Image: setup.service.field.get('image').text ?? name.replace(/[-_]\d+$/, ''),
      State: run.hasEnded ? 'exited' : 'running',
      Status: run.hasEnded
        ? 'Exited (0) 1 minute ago'
        : `Up 1 minute${setup.service.field.has('healthcheck') ? ' (healthy)' : ''}`,
      Ports: ports.join(', ') || (image.family ? '6379/tcp' : ''),
    };
  }

  private inspect({ option, operands }: Arguments, call: Call): Status {
    const [format] = option(/^(-f|--format)$/);
    for (const run of operands.map((name) => this.runNamed(name))) {
      if (!run || !format) throw new UnknownOutput();
      call.print(`${rendered(format, this.detailsOf(run))}\n`);
    }
    return 0;
  }

  private detailsOf(run: Run): Facts {
    const { container, hostname, hasEnded } = run;
    const networks = container.networks.map(
      ({ network, address }) => [network, { IPAddress: hasEnded ? '' : address }] as const,
    );
    const Networks = Object.fromEntries(networks);
    return {
      Id: this.idOf(run),
      Name: `/${this.names.get(container)}`,
      Config: { Hostname: hostname, Labels: { 'com.docker.compose.service': container.service } },
      State: hasEnded
        ? { Running: 'false', Status: 'exited' }
        : { Running: 'true', Status: 'running', Health: { Status: 'healthy' } },
      // Only a container on Docker's default bridge has an address outside its list of networks.
      NetworkSettings: { IPAddress: Networks.bridge?.IPAddress ?? '', Networks },
    };
  }
}

/** Where the user's scripts spell out one name that Compose makes up, all the others follow its pattern. */
function containerNamesIn(runs: readonly Run[], { given, fleet }: Sender): Map<Container, string> {
  const isStated = (word: string): boolean =>
    runs.some(({ container }) => container.names.includes(word.toLowerCase()));
  const spelled = given
    .ofKind('script')
    .flatMap(({ text }) => text.match(/[\w-]+/g) ?? [])
    .find((word) => composedName(word, fleet) && !isStated(word));
  const pattern = spelled === undefined ? undefined : composedName(spelled, fleet);
  return new Map(
    runs.map(({ container, setup: { service } }) => {
      const parts = [
        pattern?.project ?? service.project.name,
        service.name,
        service.containers.indexOf(container) + 1,
      ];
      return [container, service.field.get('container_name').text ?? parts.join(pattern?.separator ?? '-')];
    }),
  );
}
