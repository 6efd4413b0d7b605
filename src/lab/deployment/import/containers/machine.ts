import { LOOPBACK } from '../../../../sim/addresses.ts';
import { baseOf, type Files, folderOf, type SourceFile } from '../files.ts';
import { PastLimit } from '../limits.ts';
import type { Call, Program, Status } from '../shell/program.ts';
import { type Text, textAt } from '../shell/text.ts';
import { unknownValue } from '../variables.ts';
import type { Budget } from './budget.ts';
import { Docker, DOCKER } from './docker.ts';
import { Changes, ContainerFiles } from './file-system.ts';
import { SERVER } from './launch.ts';
import { CLI, isCreation, redisCli, type Sender, Sent } from './redis-cli.ts';
import type { Started } from './services.ts';
import { shellAlone } from './shell-alone.ts';

const HOME = '/project';
const QUOTES_CLI = /-(cli|trib\S*)\s/;

/**
 * Follows a script on the user's own machine, in the folder of the Compose file, and gives what it sends to servers.
 * Undefined if it starts servers of its own, as it is then not about the containers.
 */
export function sentFromMachine(
  text: Text,
  file: SourceFile,
  given: Files,
  { fleet, runs }: Started,
  budget: Budget,
): Sent | undefined {
  const containers = fleet.services.flatMap((service) => service.containers);
  const sender: Sender = {
    sent: new Sent(),
    launches: [],
    fleet,
    given,
    // A command that names containers is meant to be typed in one of them.
    resolve: (name) =>
      name === 'localhost'
        ? [LOOPBACK]
        : containers.flatMap(
            ({ names, networks }) => (names.includes(name.toLowerCase()) && networks[0]?.address) || [],
          ),
    linked: String,
    note: () => {},
  };
  const docker = new Docker(runs, sender, budget);
  let startsServers = false;
  const programAt = (path: string): Program | undefined => {
    const name = baseOf(path);
    startsServers ||= SERVER.test(name) && runs.length > 0;
    if (CLI.test(name)) return (call) => redisCli(call, sender);
    return DOCKER.test(name) ? (call) => docker.run(call) : undefined;
  };
  /** It may hand a command on to somewhere that is not known, as `ssh` does. */
  const otherProgram = (call: Call): Status => {
    const { shell, name, args, streams, place } = call;
    const [quoted, cliAt] = [
      args.find((arg) => QUOTES_CLI.test(arg)),
      args.findIndex((arg) => CLI.test(arg)),
    ];
    if (isCreation([name, ...args])) return redisCli(call, sender);
    if (quoted) return shell.follow(textAt(place, quoted), streams);
    if (cliAt >= 0) return call.start([args[cliAt], '-h', budget.unknownOutput(), ...args.slice(cliAt + 1)]);
    call.print(`${budget.unknownOutput()}\n`);
    return undefined;
  };

  const base =
    runs
      .map(({ setup }) => folderOf(setup.service.project.file.path))
      .find((each) => file.path.startsWith(each)) ?? folderOf(file.path);
  const files = new ContainerFiles(given, new Changes());
  files.mount({ kind: 'bind', base, source: '.', target: HOME, isReadOnly: false, place: text[0] });
  const shell = shellAlone(files, budget, {
    folder: HOME,
    programAt,
    otherProgram,
    hasProgram: (name) => DOCKER.test(name) || CLI.test(name) || undefined,
    valueOfUnset: unknownValue,
  });
  shell.scriptName = `./${file.path.slice(base.length)}`;
  try {
    shell.toEnd(() => shell.follow(text, { input: undefined, output: [] }));
  } catch (error) {
    // A script that goes on to load a million keys has set things up by then.
    if (!(error instanceof PastLimit)) throw error;
  }
  return startsServers ? undefined : sender.sent;
}
