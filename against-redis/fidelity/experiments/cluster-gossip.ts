import { clusterNodeTable, clusterSummary, isBusMessage } from '../../../src/redis/cluster/inspect.ts';
import type { Server } from '../../../src/redis/server/server.ts';
import type { Experiment } from '../experiment.ts';

/** The real trials asked every node this often, so each of their times is rounded up to it. */
const POLL_PERIOD_MS = 50;
const WINDOW_S = 20;

function scenario(nodeCount: number, timeoutMs: number): Experiment['scenario'] {
  const config = { 'cluster-node-timeout': timeoutMs };
  return { topology: { mode: 'cluster', masters: nodeCount / 2, replicas: 1, config } };
}

function meeting(nodeCount: number): Experiment {
  return {
    id: `C.meet_n${nodeCount}_nt5000`,
    title: `a new node meets one of ${nodeCount}`,
    scenario: scenario(nodeCount, 5000),
    async perform(trial) {
      const { nodes } = trial.run.world;
      const members = Array.from(nodes.values(), ({ server }) => server as Server);
      await trial.idle(2500);
      // It has only just started, so most of its first tick is still to come.
      await trial.do({ add: 'n1' });
      await trial.idle(POLL_PERIOD_MS);
      const newcomer = nodes.get('n1')?.server as Server;
      const id = clusterSummary(newcomer)?.id;
      const knowsIt = (server: Server): boolean => clusterNodeTable(server).some((row) => row.id === id);
      trial.startClock();
      await trial.command('n1', `CLUSTER MEET ${nodes.get('m1')?.address.host} 6379`);
      const milestones: Record<string, number> = {};
      while (Object.keys(milestones).length < 3 && trial.nowMs < 60_000) {
        await trial.advance(POLL_PERIOD_MS);
        if (members.some(knowsIt)) milestones.known_by_first ??= trial.nowMs;
        if (members.every(knowsIt)) milestones.known_by_all ??= trial.nowMs;
        const met = clusterNodeTable(newcomer).filter(({ role }) => role !== 'handshake');
        if (met.length > nodeCount) milestones.new_node_knows_all ??= trial.nowMs;
      }
      return { milestones };
    },
    explanations: {
      new_node_knows_all:
        "it is a whole number of the newcomer's 100 ms ticks, seen through a 50 ms poll. How long the real " +
        'newcomer had run before its MEET varied and was not recorded, and the real polls took time of their own.',
    },
  };
}

function idleTraffic(nodeCount: number, timeoutMs: number): Experiment {
  return {
    id: `C.rate_n${nodeCount}_nt${timeoutMs}`,
    title: `${nodeCount} idle nodes, node timeout ${timeoutMs / 1000} s`,
    scenario: scenario(nodeCount, timeoutMs),
    async perform(trial) {
      await trial.idle(timeoutMs);
      let [pings, bytes] = [0, 0];
      trial.run.world.simulation.network.sent.on(({ payload }) => {
        if (!isBusMessage(payload)) return;
        pings += Number(payload.type === 'ping');
        bytes += payload.sizeBytes;
      });
      await trial.advance(WINDOW_S * 1000);
      const nodeSeconds = nodeCount * WINDOW_S;
      return { rates: { pings_per_s: pings / nodeSeconds, bytes_sent_per_s: bytes / nodeSeconds } };
    },
  };
}

export const CLUSTER_GOSSIP_EXPERIMENTS: Experiment[] = [
  meeting(6),
  meeting(30),
  idleTraffic(6, 5000),
  idleTraffic(6, 15_000),
  idleTraffic(30, 5000),
  idleTraffic(30, 15_000),
];
