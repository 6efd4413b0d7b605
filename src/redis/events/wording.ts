import type { Bytes } from '../../sim/bytes.ts';
import type { LogLevel } from '../../sim/host.ts';
import type { ClusterNodeRef, InstanceRef, ServerEvent } from './events.ts';

export type LogLine = readonly [text: Bytes, level: LogLevel];

/** A server's log line for each event. A sentinel's line is its Pub/Sub channel, a space and the message. */
export type Wording = { readonly [Event in ServerEvent as Event['type']]: (event: Event) => LogLine };

const notice = (text: Bytes): LogLine => [text, 'notice'];
const warning = (text: Bytes): LogLine => [text, 'warning'];
const nodeLabel = ({ id, humanName }: ClusterNodeRef): Bytes => `${id} (${humanName})`;
const instanceLabel = ({ name, host, port }: InstanceRef): Bytes => `${name} ${host} ${port}`;

const FAIL_CLEARED = {
  replica: 'replica is reachable again.',
  masterWithoutSlots: 'master without slots is reachable again.',
  masterWithSlots: ' is reachable again and nobody is serving its slots after some time.',
};

export const REDIS_WORDING: Wording = {
  masterModeEnabled: ({ request, client }) =>
    notice(`MASTER MODE enabled (${request} request from '${client}')`),
  fullSyncStarted: ({ replicationId, offset }) =>
    notice(`Full resync from master: ${replicationId}:${offset}`),
  fullSyncFinished: () => notice('MASTER <-> REPLICA sync: Finished with success'),
  partialSyncAccepted: () => notice('Successful partial resynchronization with master.'),
  outputLimitReached: ({ clientId, address, bufferBytes }) =>
    warning(
      `Client id=${clientId} addr=${address} omem=${bufferBytes} ` +
        'scheduled to be closed ASAP for overcoming of output buffer limits.',
    ),

  failMarked: ({ node }) => notice(`Marking node ${nodeLabel(node)} as failing (quorum reached).`),
  failCleared: ({ node, was }) => notice(`Clear FAIL state for node ${nodeLabel(node)}:${FAIL_CLEARED[was]}`),
  electionPlanned: ({ delayMs, rank, offset }) =>
    notice(`Start of election delayed for ${delayMs} milliseconds (rank #${rank}, offset ${offset}).`),
  electionStarted: ({ epoch }) => notice(`Starting a failover election for epoch ${epoch}.`),
  voteGranted: ({ candidate, epoch }) =>
    notice(`Failover auth granted to ${nodeLabel(candidate)} for epoch ${epoch}`),
  electionWon: () => notice("Failover election won: I'm the new master."),
  clusterStateChanged: ({ isOk }) =>
    isOk ? notice('Cluster state changed: ok') : warning('Cluster state changed: fail'),
  successorFollowed: ({ successor }) =>
    notice(`Configuration change detected. Reconfiguring myself as a replica of ${nodeLabel(successor)}`),

  instanceAnnounced({ channel, instance, master, level, remark }) {
    const words = [channel, instance.kind, instanceLabel(instance)];
    if (instance.kind !== 'master') words.push('@', instanceLabel(master));
    if (remark !== undefined) words.push(remark);
    return [words.join(' '), level];
  },
  epochRaised: ({ epoch }) => warning(`+new-epoch ${epoch}`),
  leaderVotedFor: ({ candidateId, epoch }) => warning(`+vote-for-leader ${candidateId} ${epoch}`),
  masterSwitched: ({ master, to }) =>
    warning(`+switch-master ${instanceLabel(master)} ${to.host} ${to.port}`),
  tiltChanged: ({ isOn }) => warning(isOn ? '+tilt #tilt mode entered' : '-tilt #tilt mode exited'),
};

export function logLineOf(event: ServerEvent, wording: Wording): LogLine {
  return (wording[event.type] as (event: ServerEvent) => LogLine)(event);
}
