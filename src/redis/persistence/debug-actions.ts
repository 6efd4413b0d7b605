import type { Bytes } from '../../sim/bytes.ts';
import type { Action } from '../commands/command.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { Aof } from './aof/aof.ts';
import { Replay } from './aof/replay.ts';
import { type Load, LOADING, Loading } from './loading.ts';
import { SnapshotLoader } from './snapshot-loader.ts';
import { SAVE_FAILED, Snapshots } from './snapshots.ts';
import type { Steps } from './steps.ts';

const RELOAD_OPTIONS = ['merge', 'noflush', 'nosave'];

function reload(client: Client, args: Bytes[]): Reply | undefined {
  const { server } = client;
  const options = args.slice(2).map((arg) => arg.toLowerCase());
  if (!options.every((option) => RELOAD_OPTIONS.includes(option))) {
    throw new ReplyError('ERR DEBUG RELOAD only supports the MERGE, NOFLUSH and NOSAVE options.');
  }
  return withLoad(client, function* (load) {
    if (!options.includes('nosave') && !server.part(Snapshots).save()) return SAVE_FAILED;
    if (!options.includes('noflush')) load.flush();
    const bytes = server.host.files.read(server.config.values.dbfilename) ?? '';
    load.totalBytes = bytes.length;
    const loaded = yield* new SnapshotLoader(server, load, { merges: options.includes('merge') }).read(bytes);
    if (!loaded) return new ReplyError('ERR Error trying to load the RDB dump, check server logs.');
    server.hooks.snapshotLoaded.emit(bytes);
    server.log('DB reloaded by DEBUG RELOAD');
    return OK;
  });
}

function loadAof(client: Client): Reply | undefined {
  const { server } = client;
  const { appender, directory } = server.part(Aof);
  return withLoad(client, function* (load) {
    appender.write();
    load.flush();
    const isOk = directory.files.length > 0 && (yield* new Replay(server, directory, load).readAll());
    if (!isOk) return new ReplyError('ERR Error trying to load the AOF files, check server logs.');
    server.part(Snapshots).forgetChanges();
    server.log('Append Only File loaded by DEBUG LOADAOF');
    return OK;
  });
}

/** The client has its answer when the load is over. Others are told LOADING meanwhile. */
function withLoad(client: Client, stepsOf: (load: Load) => Steps<Reply>): Reply | undefined {
  if (client.server.isLoading) throw LOADING;
  const load = client.server.part(Loading).begin();
  load.mayPause = !client.mustNotWait;
  let reply: Reply | undefined;
  load.run(stepsOf(load), (result) => {
    load.end();
    reply = result;
    if (client.wait) client.answer(result);
  });
  client.replicateAs();
  return reply ?? client.startWaiting({ reason: 'reload' });
}

export const DEBUG_ACTIONS: Action[] = [
  {
    name: 'reload',
    arity: -2,
    syntax: '[MERGE] [NOFLUSH] [NOSAVE]',
    summary: 'Saves the RDB file, empties the server and loads the file.',
    run: reload,
  },
  { name: 'loadaof', arity: 2, syntax: '', summary: 'Empties the server and replays its AOF.', run: loadAof },
];
